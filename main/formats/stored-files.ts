// Files in a project are named by their SHA-256 and never change. A name is the path from the project's folder.
import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, existsSync, mkdirSync } from 'node:fs';
import { chmod, copyFile, open, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join } from 'node:path';
import stubbornFs from 'stubborn-fs';
import { InputError } from '../../native/input-error';
import { fromCbor, toCbor } from './cbor';

export const UNFINISHED_SUFFIX = '.unfinished';

const HELD_AT_MOST_MS = 3000;

/** On Windows, `mkdir` fails on the root of a drive, such as a memory stick, even though it exists. */
export function ensureFolder(path: string): void {
  if (!existsSync(path)) mkdirSync(path, { recursive: true });
}

/** Tries again for a while, since on Windows a virus scanner or a reader may hold either file for a moment. */
export function moveIntoPlace(from: string, to: string): Promise<void> {
  return stubbornFs.retry.rename({ timeout: HELD_AT_MOST_MS })(from, to);
}

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Writes beside the target, syncs and renames, so that a crash or a full disk never leaves half a file. */
export async function writeWhole(
  path: string,
  write: (unfinished: string) => Promise<unknown>,
  { sync = true } = {},
): Promise<void> {
  ensureFolder(dirname(path));
  const unfinished = `${path}.${randomUUID().slice(0, 8)}${UNFINISHED_SUFFIX}`;
  try {
    await write(unfinished);
    if (sync) {
      const file = await open(unfinished, 'r+');
      await file.sync().finally(() => file.close());
    }
    await moveIntoPlace(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

export async function storeOriginal(projectDir: string, path: string, hash: string): Promise<string> {
  const name = `files/${hash}${/^\.\w{1,8}$/.test(extname(path)) ? extname(path).toLowerCase() : ''}`;
  await writeWhole(join(projectDir, name), async (unfinished) => {
    await copyFile(path, unfinished);
    // A read-only original must not give a copy that cannot be synced.
    await chmod(unfinished, 0o644);
  });
  return name;
}

export async function storeBytes(projectDir: string, bytes: Uint8Array | string, extension: string): Promise<string> {
  const name = `results/${sha256(bytes)}${extension}`;
  await writeWhole(join(projectDir, name), (unfinished) => writeFile(unfinished, bytes));
  return name;
}

export function storeResult(projectDir: string, value: unknown): Promise<string> {
  return storeBytes(projectDir, toCbor(value), '.cbor');
}

/** Names come from a database that someone else may have written, so none may lead out of the project. */
export function storedPath(projectDir: string, name: string): string {
  if (!/^(files|results)\/[0-9a-f]{64}(\.\w{1,8})?$/.test(name))
    throw new InputError(`The project names a file outside itself: ${name}`);
  return join(projectDir, name);
}

export function hashInName(name: string): string {
  return basename(name).slice(0, 64);
}

export async function readResult<Value>(projectDir: string, name: string): Promise<Value> {
  return fromCbor(await readFile(storedPath(projectDir, name))) as Value;
}
