// What the first lines of a layer file say: its separator, its header, and which column is which.
import { InputError } from '../../native/input-error';
import { type MappedField, type Mapping, columnNamed } from './mapping';
import { type Table, decodeText, findDelimiter, parseText } from './table';
import { looksNumeric } from './table-numbers';

export const HEAD_BYTES = 4096;
export const NEWLINE = 10;
/** A row of these under the header holds units. */
const UNIT_CELL = /^\s*[[(]?(-?|[µμum]?[msVW]|counts?|a\.?u\.?)[\])]?\s*$/;

export const POINT_FIELDS: MappedField[] = [
  { name: 'x', label: 'x', units: ['mm', 'µm', 'counts'], isRequired: true },
  { name: 'y', label: 'y', units: ['mm', 'µm', 'counts'], isRequired: true },
  { name: 'laserView', label: 'LaserVIEW (or another sensor)', units: [] },
  { name: 'plasma', label: 'Plasma (or another sensor)', units: [] },
  { name: 'meltPool', label: 'Melt pool (or another sensor)', units: [] },
  { name: 'duration', label: 'Duration in µs', units: [] },
];
const PATTERNS = [
  /^(demandx|x(position)?)$/,
  /^(demandy|y(position)?)$/,
  /^laserview$/,
  /^(meltview)?plasma$/,
  /^(meltview)?meltpool$/,
  /^duration$/,
];

/** How to read files that are not Renishaw's. */
export interface PointLayout {
  mapping: Mapping;
  mmPerCount: number | null;
}

/** The top of a file as a table. One without a header gets numbered columns. */
export function headOf(name: string, head: Uint8Array): { table: Table; headerLines: number } {
  const lines = decodeText(head.subarray(0, head.lastIndexOf(NEWLINE) + 1 || head.length))
    .replaceAll('"', '')
    .split('\n')
    .slice(0, 20);
  const cellsOf = (line: string): string[] =>
    line
      .trim()
      .split(/[\t;| ]+|,(?![^\t;|]*[\t;|])/)
      .filter(Boolean);
  const found = lines.findIndex(
    (line) => cellsOf(line).filter(looksNumeric).length > Math.max(1, cellsOf(line).length / 2),
  );
  const headerLines = found < 0 ? lines.length : found;
  const delimiter = lines.slice(Math.max(0, found)).some((line) => /[\t;|,]/.test(line))
    ? findDelimiter(lines.join('\n'))
    : ' ';
  const split = (line: string): string[] =>
    delimiter === ' ' ? line.trim().split(/ +/) : line.trimEnd().split(delimiter);
  const rows = lines
    .slice(headerLines)
    .filter((line) => line.trim())
    .map(split);
  const header =
    lines
      .slice(0, headerLines)
      .findLast((line) => split(line).length > 1 && !split(line).every((cell) => UNIT_CELL.test(cell))) ??
    (rows.at(0) ?? []).map((_, column) => `Column${column + 1}`).join(delimiter);
  if (header === '') throw new InputError(`${name} is empty.`);
  return { table: { ...parseText(name, split(header).join('\t')), rows, delimiter }, headerLines };
}

export function guessPointMapping(table: Table): Mapping {
  const means = { ...table, headers: table.headers.map((header) => (/median/i.test(header) ? '' : header)) };
  const found = POINT_FIELDS.map(({ name }, i) => [name, columnNamed(means, PATTERNS[i])] as const);
  // Renishaw's positions are in mm, whether or not the header says so.
  const unitOf = (column: number, unit: string | null): string | null =>
    /^demand/i.test(table.headers[column])
      ? 'mm'
      : /^[µμu]m$/i.test(unit ?? '')
        ? 'µm'
        : unit?.toLowerCase() === 'mm'
          ? 'mm'
          : null;
  return Object.fromEntries(
    found.flatMap(([name, one]) => (one ? [[name, { column: one.column, unit: unitOf(one.column, one.unit) }]] : [])),
  );
}
