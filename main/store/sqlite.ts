import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';

export type Database = Sqlite.Database;

/** Version 13 needs Node-API 10 and crashes on Node 20, which gets version 12. */
export function openDatabase(path: string, options: Sqlite.Options = {}): Database {
  const name = Number(process.versions.napi) < 10 ? 'better-sqlite3-node20' : 'better-sqlite3';
  const Driver = createRequire(import.meta.url)(name) as typeof Sqlite;
  return new Driver(path, options);
}

export function isBusy(error: unknown): boolean {
  return (error as { code?: string }).code === 'SQLITE_BUSY';
}
