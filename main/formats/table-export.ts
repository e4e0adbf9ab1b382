import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import { InputError } from '../../native/input-error';
import { writeWhole } from './stored-files';

export type Value = string | number | boolean | null;

export interface Sheet {
  name: string;
  headers: string[];
  /** Read once, so that a large table is never whole in memory. */
  rows: Iterable<Value[]> | AsyncIterable<Value[]>;
}

const MOST_SHEET_ROWS = 1_048_575;
const ROWS_PER_WRITE = 4000;

/** Eight significant digits are more than any measure has, and keep files short. */
function tidy(value: Value): Value {
  if (typeof value !== 'number' || Number.isInteger(value)) return value;
  if (!Number.isFinite(value)) return null;
  const scale = 10 ** (7 - Math.floor(Math.log10(Math.abs(value))));
  return scale >= 1 && scale <= 1e22 ? Math.round(value * scale) / scale : value;
}

function csvLine(row: Value[]): string {
  // Only text needs quoting, and a leading apostrophe where a spreadsheet would run it as a formula.
  return row.map((value) => (typeof value === 'string' ? csvText(value) : (tidy(value) ?? ''))).join() + '\r\n';
}

function csvText(text: string): string {
  return /^\w[\w.]*$/.test(text) ? text : Papa.unparse([[text]], { escapeFormulae: /^[=+\-@\t\r]/ });
}

/** Commas and decimal points whatever the locale, in UTF-8 with the mark that Excel needs to see it. */
export function writeCsv(path: string, { headers, rows }: Omit<Sheet, 'name'>, { marked = true } = {}): Promise<void> {
  async function* chunks(): AsyncGenerator<string> {
    let lines = [(marked ? '\ufeff' : '') + csvLine(headers)];
    for await (const row of rows) {
      if (lines.push(csvLine(row)) < ROWS_PER_WRITE) continue;
      yield lines.join('');
      lines = [];
    }
    yield lines.join('');
  }
  return writeWhole(path, (unfinished) => pipeline(chunks, createWriteStream(unfinished)), { sync: false });
}

/** Records as CSV, under their keys in snake case. */
export function writeRecords(path: string, records: Record<string, Value>[]): Promise<void> {
  const keys = Object.keys(records.at(0) ?? {});
  return writeCsv(path, {
    headers: keys.map(snakeCase),
    rows: records.map((record) => keys.map((key) => record[key])),
  });
}

export function snakeCase(name: string): string {
  return name.replace(/(?<=\w)[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

export async function writeWorkbook(path: string, sheets: Sheet[]): Promise<void> {
  const { default: writeExcelFile } = await import('write-excel-file/node');
  const written = [];
  for (const { name, headers, rows } of sheets) {
    const data: (Value | { value: string; fontWeight: 'bold' })[][] = [
      headers.map((value) => ({ value, fontWeight: 'bold' })),
    ];
    for await (const row of rows) {
      if (data.push(row.map(tidy)) > MOST_SHEET_ROWS)
        throw new InputError(`The table “${name}” has more rows than a workbook holds. Export it as CSV.`);
    }
    written.push({
      sheet: name,
      data,
      stickyRowsCount: 1,
      columns: headers.map(({ length }) => ({ width: Math.max(12, length + 2) })),
    });
  }
  const workbook = writeExcelFile(written);
  await writeWhole(path, (unfinished) => workbook.toFile(unfinished), { sync: false });
}
