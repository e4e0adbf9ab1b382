import { open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

export const IMAGE_NAME = /\.(tiff?|png|jpe?g|jfif|bmp|webp)$/i;
const MOST_DEPTH = 12;

/** Sorts `slice_2` before `slice_10`. */
export function byName(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b);
}
let collator: Intl.Collator | undefined;

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

/** The first bytes of a file: fewer where it is shorter. */
export async function readHead(path: string, length: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length)).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

/** The matching files in a folder and below, in name order. Hidden files and PoreLens projects are passed over. */
export async function filesIn(folder: string, pattern: RegExp, depth = MOST_DEPTH): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).filter(
    ({ name }) => !name.startsWith('.') && name !== '__MACOSX',
  );
  if (entries.some(({ name }) => name === 'project.sqlite')) return [];
  const found: string[][] = [];
  for (const entry of entries.sort((a, b) => byName(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(path))))
      found.push(depth > 0 ? await filesIn(path, pattern, depth - 1) : []);
    else if (pattern.test(entry.name)) found.push([path]);
  }
  return found.flat();
}

/** A name that is safe as one part of a path on every system. */
export function safeFileName(name: string): string {
  const safe = name
    .replace(/[<>:"/\\|?*\p{Cc}]/gu, '_')
    .replace(/^\.|[. ]$/g, '_')
    .slice(0, 100);
  return /^(con|prn|aux|nul|com\d|lpt\d)?(\.|$)/i.test(safe) ? `_${safe}` : safe;
}

/** Returns a function that makes names unique, whatever their case, by numbering the later ones. */
export function nameGiver(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let unique = name;
    for (let copy = 2; taken.has(unique.toLowerCase()); copy++) unique = `${name} (${copy})`;
    taken.add(unique.toLowerCase());
    return unique;
  };
}
