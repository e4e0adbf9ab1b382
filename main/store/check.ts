// Checks the history's chain, and every record against what the history says was written.
import { chainHash, type HistoryEntry, type WrittenRow } from './history';
import { digestOf, type StoredRow } from './rows';
import type { Database } from './sqlite';

const STORED_FILE = /(?:files|results)\/[0-9a-f]{64}(?:\.\w{1,8})?/g;

interface DatabaseCheck {
  problems: string[];
  /** Each stored file that a record names, with that record in words. */
  files: Map<string, string>;
}

function describe(database: Database, table: string, row: StoredRow): string {
  const nameIn = (owner: string, id: unknown): string =>
    String(database.prepare(`SELECT name FROM ${owner} WHERE id = ?`).pluck().get(id));
  const subject =
    typeof row.name === 'string'
      ? row.name
      : row.micrographId
        ? nameIn('micrographs', row.micrographId)
        : row.scanId
          ? nameIn('scans', row.scanId)
          : null;
  return `${table} ${row.id}${subject === null ? '' : ` (${typeof row.defect === 'number' ? `defect ${row.defect + 1} of ` : ''}${subject})`}`;
}

function writtenRows(text: string): WrittenRow[] {
  try {
    return (JSON.parse(text) as WrittenRow[]).filter(Array.isArray);
  } catch {
    // The entry's hash has already shown that it was altered.
    return [];
  }
}

export function checkDatabase(database: Database): DatabaseCheck {
  const check: DatabaseCheck = { problems: [], files: new Map() };
  const expected = new Map<string, { digest: string; entry: number }>();
  const readAll = database.transaction(() => {
    let previous = { id: 0, hash: '' };
    for (const entry of database.prepare<[], HistoryEntry>('SELECT * FROM history ORDER BY id').iterate()) {
      if (entry.id !== previous.id + 1)
        check.problems.push(
          `History entry ${previous.id + 1} has been removed${entry.id > previous.id + 2 ? `, and all up to ${entry.id - 1}` : ''}.`,
        );
      else if (entry.hash !== chainHash(previous.hash, entry))
        check.problems.push(`History entry ${entry.id} has been altered.`);
      for (const [table, id, digest] of writtenRows(entry.rows))
        expected.set(`${table} ${id}`, { digest, entry: entry.id });
      previous = entry;
    }
    const tables = database
      .prepare<[], string>(
        `SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'history' AND name NOT LIKE 'sqlite%'`,
      )
      .pluck()
      .all();
    for (const table of tables) {
      for (const row of database.prepare<[], StoredRow>(`SELECT * FROM "${table.replaceAll('"', '""')}"`).all()) {
        const { digest, entry } = expected.get(`${table} ${row.id}`) ?? {};
        expected.delete(`${table} ${row.id}`);
        if (digest !== digestOf(row))
          check.problems.push(
            `The record ${describe(database, table, row)} ${entry ? `differs from what history entry ${entry} wrote` : 'is in no history entry'}.`,
          );
        for (const column of ['file', 'reportFile', 'original', 'value'])
          for (const [file] of typeof row[column] === 'string' ? row[column].matchAll(STORED_FILE) : [])
            check.files.set(file, describe(database, table, row));
      }
    }
  });
  readAll();
  for (const [record, { entry }] of expected)
    check.problems.push(`The record ${record}, which history entry ${entry} wrote, has been removed.`);
  return check;
}
