import { InputError } from '../../native/input-error';
import { readTable, type Table } from '../formats/table';

const MOST_ROWS = 20_000;

/** A table that is small enough to hand to the main process whole. */
export async function readSmallTable({ path, sheet }: { path: string; sheet?: string }): Promise<Table> {
  const table = await readTable(path, sheet);
  if (table.rows.length > MOST_ROWS)
    throw new InputError(
      `${table.name} has more than ${MOST_ROWS.toLocaleString('en')} rows, which is too many for a parameter sheet.`,
    );
  return table;
}
