import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { analyse } from 'chardet';
import Papa from 'papaparse';
import { InputError, messageOf } from '../../native/input-error';
import { range } from '../../native/statistics/summary';
import { readHead } from './folders';
import { looksNumeric, type Cell } from './table-numbers';
import { isStatisticOf, isSummary, namesStatistic } from './table-summaries';

const MOST_BYTES = 400e6;
const MOST_WORKBOOK_BYTES = 100e6;
const HEAD_ROWS = 60;
/** More rows than this under the data are no statistics of it, whatever they are called. */
const MOST_STATISTICS = 20;

export interface Table {
  name: string;
  /** A workbook's sheets, and the one that was read. */
  sheets: string[];
  sheet: string | null;
  /** The lines above the header. */
  titles: string[];
  headers: string[];
  /** Rows of text straight under the header, such as units. */
  subheaders: string[][];
  rows: Cell[][];
  /** Each row's number as a spreadsheet shows it. */
  rowNumbers: number[];
  delimiter: string | null;
}

/** A CSV, TSV or XLSX table as people save them: any separator or encoding, with titles, empty rows and totals. */
export async function readTable(path: string, sheet?: string): Promise<Table> {
  const name = basename(path);
  const { size } = await stat(path);
  const signature = (await readHead(path, 4)).toString('hex');
  if (signature === 'd0cf11e0')
    throw new InputError(`${name} is an old or a locked Excel file. Save it as .xlsx or .csv.`);
  const isWorkbook = signature === '504b0304';
  if (isWorkbook && size > MOST_WORKBOOK_BYTES)
    throw new InputError(
      `${name} is over the limit of ${MOST_WORKBOOK_BYTES / 1e6} MB for a workbook. Save it as CSV.`,
    );
  if (size > MOST_BYTES) throw new InputError(`${name} is over the limit of ${MOST_BYTES / 1e6} MB for a table.`);
  const bytes = await readFile(path);
  return isWorkbook ? readWorkbook(name, bytes, sheet) : parseText(name, decodeText(bytes));
}

export function decodeText(bytes: Uint8Array): string {
  const [encoding] = analyse(bytes.subarray(0, 100_000)).filter(({ name }) =>
    /^(UTF-(8|16)|windows-1252|ISO-8859-1$)/.test(name),
  );
  return new TextDecoder(encoding?.name).decode(bytes);
}

export function parseText(name: string, text: string): Table {
  const lines = text.replace(/\r\n?/g, '\n');
  const delimiter = findDelimiter(lines);
  const { data, errors } = Papa.parse<string[]>(lines, { delimiter, newline: '\n' });
  const unclosed = errors.find(({ code }) => code === 'MissingQuotes');
  if (unclosed) throw new InputError(`${name}, row ${(unclosed.row ?? 0) + 1}: a quotation mark is never closed.`);
  return { ...findTable(name, data), sheets: [], sheet: null, delimiter };
}

/** The separator that cuts most rows alike. A comma comes last, since it may be a decimal mark. */
export function findDelimiter(text: string): string {
  const candidates = ['\t', ';', '|', ','].map((delimiter) => {
    const widths = Papa.parse<string[]>(text.slice(0, 200_000), {
      delimiter,
      preview: HEAD_ROWS,
      skipEmptyLines: 'greedy',
    }).data.map((row) => row.length);
    return {
      delimiter,
      alike: Math.max(
        0,
        ...widths.map((width) =>
          width > 1 ? widths.filter((other) => Math.abs(other - width) <= width / 4).length : 0,
        ),
      ),
    };
  });
  const most = Math.max(...candidates.map(({ alike }) => alike));
  return most === 0 ? ';' : (candidates.find(({ alike }) => alike >= 0.6 * most) ?? candidates[0]).delimiter;
}

async function readWorkbook(name: string, bytes: Buffer, wanted?: string): Promise<Table> {
  const { default: readSheets } = await import('read-excel-file/node');
  const sheets = await readSheets(bytes).catch((error: unknown) => {
    throw new InputError(`${name} is not a readable XLSX workbook (${messageOf(error)}).`);
  });
  const numbersIn = ({ data }: (typeof sheets)[number]): number =>
    data.reduce((count, row) => count + row.filter((cell) => typeof cell === 'number').length, 0);
  const chosen =
    wanted === undefined
      ? sheets.toSorted((a, b) => numbersIn(b) - numbersIn(a)).at(0)
      : sheets.find(({ sheet }) => sheet === wanted);
  if (!chosen) throw new InputError(`${name} has no sheet “${wanted ?? ''}”.`);
  const grid = chosen.data.map((row) =>
    row.map((cell): Cell =>
      cell instanceof Date ? cell.toISOString().slice(0, 10) : typeof cell === 'number' ? cell : String(cell ?? ''),
    ),
  );
  const found = { sheets: sheets.map(({ sheet }) => sheet), sheet: chosen.sheet, delimiter: null };
  return { ...findTable(name, grid), ...found };
}

export function textOf(cell: Cell | undefined): string {
  return String(cell ?? '').trim();
}

/** The header is the first of the top rows with the most words. */
function findTable(name: string, grid: Cell[][]): Omit<Table, 'sheets' | 'sheet' | 'delimiter'> {
  const filled = range(grid.length).filter((index) => grid[index].some((cell) => textOf(cell) !== ''));
  if (filled.length === 0) throw new InputError(`${name} is empty.`);
  const words = filled
    .slice(0, HEAD_ROWS)
    .map((index) => grid[index].filter((cell) => textOf(cell) !== '' && !looksNumeric(cell)).length);
  const place = words.findIndex(
    (count) => count >= 0.8 * Math.max(...words) && count >= Math.min(2, Math.max(...words)),
  );
  const header = grid[filled[place]];
  const headers = Array.from(header, (cell) =>
    textOf(cell)
      .replace(/^#\s*(?=\S)/, '')
      .replace(/\s+/g, ' '),
  );

  const below = filled.slice(place + 1);
  const firstData = below.slice(0, 4).findIndex((index) => grid[index].some(looksNumeric));
  const isData = (row: Cell[]): boolean => {
    const first = textOf(row.find((cell) => textOf(cell) !== ''));
    if (looksNumeric(first)) return true;
    const isFootnote = headers.length > 2 && row.filter((cell) => textOf(cell) !== '').length === 1;
    return (
      !isFootnote &&
      !isSummary(first) &&
      !isComment(first, row) &&
      !header.every((cell, column) => textOf(cell) === textOf(row[column]))
    );
  };
  const candidates = below.slice(Math.max(0, firstData));
  const last = candidates.findLast((index) => isData(grid[index])) ?? -1;
  // Among named rows, a specimen may be called "Min" or "Std". Statistics of the rows come after them.
  const hasNames = last >= 0 && textOf(grid[last][0]) !== '' && !looksNumeric(grid[last][0]);
  const endsInManyNames = candidates.length - candidates.lastIndexOf(last) > MOST_STATISTICS;
  const body: number[] = [];
  const isSpecimen = (index: number): boolean =>
    hasNames &&
    namesStatistic(textOf(grid[index][0])) &&
    (index < last ||
      endsInManyNames ||
      !isStatisticOf(
        grid[index],
        body.map((above) => grid[above]),
      ));
  for (const index of candidates) if (isData(grid[index]) || isSpecimen(index)) body.push(index);
  return {
    name,
    titles: filled.slice(0, place).map((index) => grid[index].join(' ').trim()),
    headers,
    subheaders: below.slice(0, Math.max(0, firstData)).map((index) => grid[index].map(textOf)),
    rows: body.map((index) => grid[index]),
    rowNumbers: body.map((index) => index + 1),
  };
}

/** For tables of things that nobody names, where a row called "Mean" is a statistic wherever it stands. */
export function withoutSummaries(table: Table): Table {
  const isKept = (_: unknown, row: number): boolean => !isSummary(textOf(table.rows[row][0]));
  return { ...table, rows: table.rows.filter(isKept), rowNumbers: table.rowNumbers.filter(isKept) };
}

/** `#N/A` and the specimen `#A1` begin rows of data. */
function isComment(firstCell: string, row: Cell[]): boolean {
  return /^#(\s|#|$)/.test(firstCell) ? !/^#{3,}$/.test(firstCell) : /^#\D/.test(firstCell) && !row.some(looksNumeric);
}
