import { InputError } from '../../native/input-error';
import type { Table } from './table';

/** A workbook's numbers stay numbers. Everything else is text. */
export type Cell = string | number;
type DecimalMark = '.' | ',';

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

/** A column as numbers, with NaN for blanks. A cell that is no number, or could be two, is named. */
export function numberColumn(table: Table, column: number): Float64Array {
  const cells = table.rows.map((row) => row.at(column));
  const mark = provenMark(cells) ?? provenMark(table.rows.slice(0, 2000).flat());
  return Float64Array.from(cells, (cell, row) => {
    if (typeof cell === 'number') return cell;
    if (cell === undefined) return NaN;
    if (mark !== ',' && PLAIN.test(cell)) return Number(cell);
    if (isBlank(cell)) return NaN;
    const text = tidy(cell);
    const [point, comma] = [NUMBER['.'].test(text), NUMBER[','].test(text)];
    if (!point && !comma) throw cellError(table, row, column, `“${cell.trim().slice(0, 40)}” is not a number.`);
    if (point && comma && !mark && text.includes(',')) {
      throw cellError(
        table,
        row,
        column,
        `“${text}” could be a decimal or thousands. Save the file without thousands separators, or with more decimals.`,
      );
    }
    const isComma = point && comma ? mark === ',' : comma;
    return Number(isComma ? text.replaceAll('.', '').replace(',', '.') : text.replaceAll(',', ''));
  });
}

/** Whether most of a column's filled cells are numbers. */
export function isNumberColumn({ rows }: Table, column: number): boolean {
  const filled = rows
    .slice(0, 500)
    .map((row) => row[column])
    .filter((cell) => !isBlank(cell));
  return filled.filter(looksNumeric).length > filled.length / 2;
}
