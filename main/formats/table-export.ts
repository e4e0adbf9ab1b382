import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import { writeWhole } from './stored-files';

export type Value = string | number | boolean | null;

export interface Sheet {
  name: string;
  headers: string[];
  /** Read once, so that a large table is never whole in memory. */
  rows: Iterable<Value[]> | AsyncIterable<Value[]>;
}

const LINES_PER_WRITE = 500;

/** Eight significant digits are more than any measure has, and keep files short. */
export function tidy(value: Value): Value {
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

export async function* inChunks(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk: string[] = [];
  for await (const line of lines) {
    if (chunk.push(line) < LINES_PER_WRITE) continue;
    yield chunk.join('');
    chunk = [];
  }
  yield chunk.join('');
}

/** Commas and decimal points whatever the locale, in UTF-8 with the mark that Excel needs to see it. */
export function writeCsv(path: string, { headers, rows }: Omit<Sheet, 'name'>, { marked = true } = {}): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    yield (marked ? '\ufeff' : '') + csvLine(headers);
    for await (const row of rows) yield csvLine(row);
  }
  return writeWhole(path, (unfinished) => pipeline(lines, inChunks, createWriteStream(unfinished)), { sync: false });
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
