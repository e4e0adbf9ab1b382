import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../native/input-error';
import { ensureFolder } from '../formats/stored-files';
import { backUpBeforeUpgrade, restoreBackup } from './backups';
import { appendHistory, type WrittenRow } from './history';
import { migrate, MIGRATIONS, versionOf } from './migrations';
import { Rows } from './rows';
import { isBusy, openDatabase, type Database } from './sqlite';
import type { Settings, TableName, Tables } from './tables';

export const DATABASE_NAME = 'project.sqlite';
/** Marks an archive. Its first line is the database's. */
export const CHECKSUMS_NAME = 'SHA256SUMS';

export type OpenMode = 'create' | 'open' | 'open-or-create' | 'read';

/** Writes inside one change. */
export interface Writer {
  readonly person: string;
  readonly at: string;
  add<Name extends TableName>(table: Name, row: Omit<Tables[Name], 'id'> & { id?: number }): Tables[Name];
  update<Name extends TableName>(table: Name, id: number, patch: Partial<Tables[Name]>): Tables[Name];
  set<Name extends keyof Settings>(name: Name, value: Settings[Name]): void;
}

export function isProject(dir: string): boolean {
  return existsSync(join(dir, DATABASE_NAME));
}

/** A project folder, open for reading or, under its lock, for writing. */
export class Project {
  readonly name: string;
  /** Set by the host to the name that was typed. */
  person = '';
  /** Called after each change. */
  onChange: () => void = () => undefined;
  private tables = new Map<TableName, Rows<{ id: number }>>();
  private memos = new Map<object, unknown>();

  private constructor(
    readonly dir: string,
    readonly database: Database,
    private readonly lock: Database | null,
  ) {
    this.name = basename(dir);
  }

  static open(path: string, mode: OpenMode): Project {
    const dir = resolve(basename(path) === DATABASE_NAME ? join(path, '..') : path);
    if (mode === 'create' && isProject(dir))
      throw new InputError(`There is already a project in “${dir}”. Open it, or choose another name.`);
    if (!isProject(dir)) {
      if (mode === 'open' || mode === 'read')
        throw new InputError(`“${dir}” is not a PoreLens project: it has no ${DATABASE_NAME}.`);
      ensureFolder(dir);
      if (mode === 'create' && readdirSync(dir).some((name) => !/^(\.|project\.lock)/.test(name))) {
        throw new InputError(`“${dir}” already holds other files. Choose a new or an empty folder.`);
      }
    }
    if (mode !== 'read' && existsSync(join(dir, CHECKSUMS_NAME)))
      throw new InputError(
        `“${basename(dir)}” is a read-only archive, for “porelens report” and “porelens verify”. To work in it, make a writable copy without ${CHECKSUMS_NAME}.`,
      );
    const lock = mode === 'read' ? null : takeLock(dir);
    let database;
    try {
      database = openDatabase(join(dir, DATABASE_NAME));
      if (lock) prepareToWrite(dir, database);
      else prepareToRead(database);
      return new Project(dir, database, lock);
    } catch (error) {
      database?.close();
      lock?.close();
      throw error;
    }
  }

  /** Works without opening the database, which may be damaged. */
  static async restore(dir: string, backupName: string): Promise<void> {
    const lock = takeLock(dir);
    await restoreBackup(dir, join(dir, DATABASE_NAME), backupName).finally(() => lock.close());
  }

  get isOpen(): boolean {
    return this.database.open;
  }

  close(): void {
    this.database.close();
    this.lock?.close();
  }

  all<Name extends TableName>(table: Name): readonly Tables[Name][] {
    return this.rows(table).all();
  }

  get<Name extends TableName>(table: Name, id: number): Tables[Name] {
    const row = this.rows(table).find(id);
    if (!row) throw new InputError(`The project has no entry ${id} in its ${table}.`);
    return row;
  }

  setting<Name extends keyof Settings>(name: Name): Settings[Name] | undefined {
    return (this.all('settings').find((row) => row.name === name)?.value ?? undefined) as Settings[Name] | undefined;
  }

  /** State that a feature derives from the rows, kept as long as they are. */
  memo<Value>(make: (project: Project) => Value): Value {
    if (!this.memos.has(make)) this.memos.set(make, make(this));
    return this.memos.get(make) as Value;
  }

  /** Makes a change and its history row in one transaction, which is on the disk when this returns. */
  change<Result>(action: string, summary: string, write: (writer: Writer) => Result): Result {
    const written = new Map<string, WrittenRow>();
    const put = <Name extends TableName>(table: Name, values: Omit<Tables[Name], 'id'>): Tables[Name] => {
      const { row, digest } = this.rows(table).put(values);
      written.set(`${table} ${row.id}`, [table, row.id, digest]);
      return row;
    };
    const writer: Writer = {
      person: this.person,
      at: new Date().toISOString(),
      add: put,
      update: (table, id, patch) => put(table, { ...this.get(table, id), ...patch }),
      set: (name, value) => put('settings', { ...this.all('settings').find((row) => row.name === name), name, value }),
    };
    try {
      return this.database.transaction(() => {
        const result = write(writer);
        appendHistory(this.database, {
          at: writer.at,
          person: writer.person,
          action,
          summary,
          rows: JSON.stringify([...written.values()]),
        });
        return result;
      })();
    } catch (error) {
      // What was remembered may hold writes that have been rolled back.
      this.tables = new Map();
      this.memos = new Map();
      throw error;
    } finally {
      this.onChange();
    }
  }

  private rows<Name extends TableName>(table: Name): Rows<Tables[Name]> {
    if (!this.tables.has(table)) this.tables.set(table, new Rows(this.database, table));
    return this.tables.get(table) as unknown as Rows<Tables[Name]>;
  }
}

/** An open transaction on a file of its own: the system drops the lock when the process dies, and readers are not held up. */
function takeLock(dir: string): Database {
  const lock = openDatabase(join(dir, 'project.lock'), { timeout: 300 });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return lock;
  } catch (error) {
    lock.close();
    throw isBusy(error)
      ? new InputError(
          `“${basename(dir)}” is open in another PoreLens, on this or another computer. Close it there first.`,
        )
      : error;
  }
}

function prepareToWrite(dir: string, database: Database): void {
  const version = versionOf(database);
  if (version > 0 && version < MIGRATIONS.length) backUpBeforeUpgrade(dir, database);
  // WAL needs shared memory, which network drives lack. A rollback journal is safe there.
  database.exec('PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
  // SQLite opens a read-only file without a word, and the first label would be the one to find out.
  database.exec(`BEGIN; PRAGMA user_version = ${version}; ROLLBACK`);
  migrate(database);
}

function prepareToRead(database: Database): void {
  if (versionOf(database) < MIGRATIONS.length)
    throw new InputError('This project needs upgrading. Open it once in the app.');
  database.pragma('query_only = ON');
}
