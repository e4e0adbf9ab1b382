import { textOf, type Table } from './table';
import { splitUnit } from './table-headers';

/** Which column holds each field of a table, and in what unit. */
export type Mapping = Partial<Record<string, { column: number; unit: string | null }>>;

export interface MappedField {
  name: string;
  label: string;
  /** The units to choose from. A field without any is text. */
  units: string[];
  isRequired?: boolean;
}

/** What the column mapper shows. */
export interface TablePreview {
  sheets: string[];
  sheet: string | null;
  headers: string[];
  rows: string[][];
  rowCount: number;
  fields: MappedField[];
  mapping: Mapping;
}

export function previewOf(
  { sheets, sheet, headers, rows }: Table,
  fields: MappedField[],
  mapping: Mapping,
): TablePreview {
  const width = Math.max(headers.findLastIndex(Boolean) + 1, 1);
  return {
    sheets,
    sheet,
    headers: headers.slice(0, width),
    rows: rows.slice(0, 4).map((row) => headers.slice(0, width).map((_, column) => textOf(row[column]))),
    rowCount: rows.length,
    fields,
    mapping,
  };
}

/** The first column whose name fits, with its unit as written in the header or in a row under it. */
export function columnNamed(
  { headers, subheaders }: Table,
  pattern: RegExp,
): { column: number; unit: string | null } | undefined {
  const column = headers.findIndex((header) => pattern.test(splitUnit(header).key));
  if (column < 0) return undefined;
  return {
    column,
    unit:
      splitUnit(headers[column]).unit ??
      (subheaders
        .at(-1)
        ?.at(column)
        ?.replace(/^[[(]|[\])]$/g, '') ||
        null),
  };
}
