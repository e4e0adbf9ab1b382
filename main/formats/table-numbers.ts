import { InputError } from '../../native/input-error';
import type { Table } from './table';

/** A workbook's numbers stay numbers. Everything else is text. */
export type Cell = string | number;
type DecimalMark = '.' | ',';

const EXACT_DIGITS = 15;
const BLANK = /^(|-+|–|—|n\/?a|n\.a\.|nan|null|none|#n\/a|#div\/0!|[-+]?inf(inity)?|∞)$/i;
const PLAIN = /^-?\d+(\.\d+)?([eE][-+]?\d+)?$/;
const NUMBER = {
  '.': /^[-+]?(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d*)?(e[-+]?\d+)?$/i,
  ',': /^[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+|(?=,\d))(,\d*)?(e[-+]?\d+)?$/i,
};

function tidy(text: string): string {
  return text
    .trim()
    .replace(/^'|(?<=\d)[\s'’](?=\d{3}(\D|$))|\s*%$/g, '')
    .replace(/−/g, '-');
}

export function looksNumeric(cell: Cell): boolean {
  return typeof cell === 'number' || PLAIN.test(cell) || Object.values(NUMBER).some((form) => form.test(tidy(cell)));
}

export function isBlank(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === 'string' && BLANK.test(cell.trim()));
}

/** The decimal mark that some cell proves: `0,5` or `1.234,5` does, and `1,234` does not. */
function provenMark(cells: Iterable<Cell | undefined>): DecimalMark | null {
  for (const cell of cells) {
    if (typeof cell !== 'string' || !/[.,]/.test(cell)) continue;
    const [point, comma] = [NUMBER['.'].test(tidy(cell)), NUMBER[','].test(tidy(cell))];
    if (point !== comma) return point ? '.' : ',';
  }
  return null;
}

export function cellError(
  { name, rowNumbers, headers }: Table,
  row: number,
  column: number,
  problem: string,
): InputError {
  return new InputError(`${name}, row ${rowNumbers[row]}, column “${headers[column]}”: ${problem}`);
}

/** A cell's number under either decimal mark, or NaN. */
export function roughNumber(cell: Cell): number {
  return looksNumeric(cell) ? Number(tidy(String(cell)).replace(',', '.')) : NaN;
}

/** A column as numbers, with NaN for blanks. A cell that is no number, or could be two, is named. */
export function numberColumn(table: Table, column: number): Float64Array {
  const { rows } = table;
  const mark = provenMark(cellsOf(rows, column)) ?? provenMark(rows.slice(0, 2000).flat());
  const markCode = (mark ?? '.').charCodeAt(0);
  const values = new Float64Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][column] ?? NaN;
    values[row] = typeof cell === 'number' ? cell : shortDecimal(cell, markCode);
    if (Number.isNaN(values[row]) && typeof cell === 'string' && !isBlank(cell))
      values[row] = writtenNumber(cell, mark, (problem) => cellError(table, row, column, problem));
  }
  return values;
}

function* cellsOf(rows: Cell[][], column: number): Generator<Cell | undefined> {
  for (const row of rows) yield row[column];
}

/** Nearly every cell is a few digits and a mark, which one exact division reads. NaN for any other. */
function shortDecimal(text: string, markCode: number): number {
  const first = text.startsWith('-') ? 1 : 0;
  if (text.length === first || text.length > EXACT_DIGITS) return NaN;
  let digits = 0;
  let divisor = 0;
  for (let at = first; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 48 && code <= 57) {
      digits = 10 * digits + (code - 48);
      divisor *= 10;
    } else if (code === markCode && divisor === 0 && at > first) divisor = 1;
    else return NaN;
  }
  return (first === 1 ? -digits : digits) / (divisor || 1);
}

function writtenNumber(cell: string, mark: DecimalMark | null, error: (problem: string) => InputError): number {
  if (mark !== ',' && PLAIN.test(cell)) return Number(cell);
  const text = tidy(cell);
  const [point, comma] = [NUMBER['.'].test(text), NUMBER[','].test(text)];
  if (!point && !comma) throw error(`“${cell.trim().slice(0, 40)}” is not a number.`);
  if (point && comma && !mark && text.includes(','))
    throw error(
      `“${text}” could be a decimal or thousands. Save the file without thousands separators, or with more decimals.`,
    );
  const isComma = point && comma ? mark === ',' : comma;
  return Number(isComma ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', ''));
}

/** Whether most of a column's filled cells are numbers. */
export function isNumberColumn({ rows }: Table, column: number): boolean {
  const filled = rows
    .slice(0, 500)
    .map((row) => row[column])
    .filter((cell) => !isBlank(cell));
  return filled.filter(looksNumeric).length > filled.length / 2;
}
