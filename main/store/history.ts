import { sha256 } from '../formats/stored-files';
import type { Database } from './sqlite';

export interface HistoryEntry {
  id: number;
  at: string;
  person: string;
  action: string;
  summary: string;
  /** JSON: a [table, id, digest] for each row that the change wrote. */
  rows: string;
  hash: string;
}

export type WrittenRow = [table: string, id: number, digest: string];

export function chainHash(
  previous: string,
  { id, at, person, action, summary, rows }: Omit<HistoryEntry, 'hash'>,
): string {
  return sha256(JSON.stringify([previous, id, at, person, action, summary, rows]));
}

export function historyHead(database: Database): { id: number; hash: string } {
  return (
    database
      .prepare<[], { id: number; hash: string }>('SELECT id, hash FROM history ORDER BY id DESC LIMIT 1')
      .get() ?? { id: 0, hash: '' }
  );
}

export function appendHistory(database: Database, change: Omit<HistoryEntry, 'id' | 'hash'>): void {
  const head = historyHead(database);
  // SQLite would store a lone surrogate as another character, and the hash would no longer fit.
  const entry = {
    ...change,
    id: head.id + 1,
    summary: Buffer.from(change.summary).toString(),
    person: Buffer.from(change.person).toString(),
  };
  database
    .prepare('INSERT INTO history VALUES (@id, @at, @person, @action, @summary, @rows, @hash)')
    .run({ ...entry, hash: chainHash(head.hash, entry) });
}
