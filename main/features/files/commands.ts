import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { z } from 'zod';
import { byName, isFolder } from '../../formats/folders';
import { isProject } from '../../store/project';
import { command, router } from '../commands';

/** For the browser host's own picker. Electron has the system's. */
export const fileCommands = router({
  list: command.input(z.string().max(32_000)).query(async ({ input }) => {
    const dir = resolve(input || homedir());
    const found = (await readdir(dir, { withFileTypes: true })).filter(({ name }) => !name.startsWith('.'));
    const entries = await Promise.all(
      found.map(async (entry) => {
        const path = join(dir, entry.name);
        const folder = entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(path)));
        return { name: entry.name, path, isFolder: folder, isProject: folder && isProject(path) };
      }),
    );
    entries.sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || byName(a.name, b.name));
    return { dir, parent: dirname(dir), separator: sep, entries };
  }),
});
