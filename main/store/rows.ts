import type { Statement } from 'better-sqlite3';
import { fromCbor, toCbor } from '../formats/cbor';
import { sha256 } from '../formats/stored-files';
import type { Database } from './sqlite';

export type StoredRow = Record<string, unknown> & { id: number };

const CONVERSIONS: Partial<Record<string, { store(value: unknown): unknown; load(value: unknown): unknown }>> = {
  JSON_TEXT: { store: (value) => JSON.stringify(value), load: (value): unknown => JSON.parse(value as string) },
  BOOLEAN: { store: Number, load: Boolean },
  BLOB: { store: toCbor, load: (value) => fromCbor(value as Uint8Array) },
};

/** The hash of a row as SQLite holds it. Empty columns are left out, so that a migration may add columns. */
export function digestOf(stored: StoredRow): string {
  const filled = Object.entries(stored).filter(([, value]) => value !== null);
  const plain = filled
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => [name, value instanceof Uint8Array ? sha256(value) : value]);
  return sha256(JSON.stringify(plain)).slice(0, 32);
}

/** One table's rows as objects, remembered once read. That is safe because this process is the only writer. */
export class Rows<Row extends { id: number }> {
  private readonly columns: { name: string; type: string }[];
  private readonly known = new Map<number, Row>();
  private everyRow: Row[] | undefined;
  private readonly selectOne: Statement<[number], StoredRow>;
  private upsert: Statement<[object], StoredRow> | undefined;

  constructor(
    private readonly database: Database,
    private readonly table: string,
  ) {
    this.columns = database.pragma(`table_info(${table})`) as typeof this.columns;
    this.selectOne = database.prepare(`SELECT * FROM ${table} WHERE id = ?`);
  }

  find(id: number): Row | undefined {
    const known = this.known.get(id);
    if (known) return known;
    const stored = this.selectOne.get(id);
    return stored && this.load(stored);
  }

  /** In order of id. The array grows as rows are added. */
  all(): readonly Row[] {
    this.everyRow ??= this.database
      .prepare<[], StoredRow>(`SELECT * FROM ${this.table} ORDER BY id`)
      .all()
      .map((stored) => this.known.get(stored.id) ?? this.load(stored));
    return this.everyRow;
  }

  /** Adds a row, or replaces the one with its id. A replaced row's object is updated in place. */
  put(row: Omit<Row, 'id'> & { id?: number }): { row: Row; digest: string } {
    const names = this.columns.map(({ name }) => name);
    this.upsert ??= this.database.prepare(
      `INSERT INTO ${this.table} VALUES (${names.map((name) => `@${name}`).join()})
       ON CONFLICT (id) DO UPDATE SET ${names
         .slice(1)
         .map((name) => `"${name}" = excluded."${name}"`)
         .join()} RETURNING *`,
    );
    const stored = this.upsert.get(this.convert(row, 'store')) as StoredRow;
    const fresh = { ...row, id: stored.id } as Row;
    const existing = this.known.get(stored.id);
    if (existing) Object.assign(existing, fresh);
    else this.known.set(stored.id, fresh);
    if (!existing) this.everyRow?.push(fresh);
    return { row: existing ?? fresh, digest: digestOf(stored) };
  }

  private load(stored: StoredRow): Row {
    const row = this.convert(stored, 'load') as Row;
    this.known.set(row.id, row);
    return row;
  }

  private convert(row: object, direction: 'store' | 'load'): object {
    const converted: Record<string, unknown> = {};
    for (const { name, type } of this.columns) {
      const value = (row as Record<string, unknown>)[name] ?? null;
      const conversion = CONVERSIONS[type];
      converted[name] = value === null || !conversion ? value : conversion[direction](value);
    }
    return converted;
  }
}
