// Copies of a project's database. Stored files never change and are never deleted, so they need none.
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../native/input-error';
import { writeWhole } from '../formats/stored-files';
import { historyHead } from './history';
import type { Database } from './sqlite';

const KEPT_LATEST = 8;
const KEPT_DAYS = 14;
const NAME = /^(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d+Z) (.+)\.sqlite$/;

interface Backup {
  name: string;
  at: string;
  /** `entry 12` for an automatic one. Others are never deleted. */
  kind: string;
}

function newPath(dir: string, kind: string): string {
  mkdirSync(join(dir, 'backups'), { recursive: true });
  return join(dir, 'backups', `${new Date().toISOString().replaceAll(':', '')} ${kind}.sqlite`);
}

/** The latest first. */
export function listBackups(dir: string): Backup[] {
  const names = existsSync(join(dir, 'backups')) ? readdirSync(join(dir, 'backups')) : [];
  return names
    .filter((name) => NAME.test(name))
    .sort()
    .reverse()
    .map((name) => ({ name, at: name.replace(NAME, '$1:$2:$3'), kind: name.replace(NAME, '$4') }));
}

/** Makes one if anything has changed. Keeps the latest few, and the last of each recent day of work. */
export async function backUp(dir: string, database: Database): Promise<void> {
  const kind = `entry ${historyHead(database).id}`;
  if (listBackups(dir).at(0)?.kind === kind) return;
  await writeWhole(newPath(dir, kind), (unfinished) => database.backup(unfinished));
  const automatic = listBackups(dir).filter((backup) => backup.kind.startsWith('entry'));
  const daily = automatic
    .filter(({ at }, i) => at.slice(0, 10) !== automatic[i - 1]?.at.slice(0, 10))
    .slice(0, KEPT_DAYS);
  for (const backup of automatic.slice(KEPT_LATEST))
    if (!daily.includes(backup)) await rm(join(dir, 'backups', backup.name));
}

export function backUpBeforeUpgrade(dir: string, database: Database): void {
  database.prepare('VACUUM INTO ?').run(newPath(dir, 'before an upgrade'));
}

/** The caller holds the project's lock. What is replaced becomes a backup itself, damaged or not. */
export async function restoreBackup(dir: string, databasePath: string, name: string): Promise<void> {
  if (!listBackups(dir).some((backup) => backup.name === name)) throw new InputError('The project has no such backup.');
  const copy = (from: string, to: string): Promise<void> => writeWhole(to, (unfinished) => copyFile(from, unfinished));
  if (existsSync(databasePath)) await copy(databasePath, newPath(dir, 'before a restore'));
  // SQLite would play a journal that a crash left behind into the restored file.
  await rm(`${databasePath}-journal`, { force: true });
  await copy(join(dir, 'backups', name), databasePath);
}
