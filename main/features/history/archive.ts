import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { InputError } from '../../../native/input-error';
import { moveIntoPlace, UNFINISHED_SUFFIX } from '../../formats/stored-files';
import { CHECKSUMS_NAME, DATABASE_NAME, Project } from '../../store/project';
import type { Core } from '../core';
import { verify } from './verify';

const STORED_FOLDERS = ['files', 'results'];

/** A read-only copy without the cache. It is verified before it gets its name, and `sha256sum -c` can check it too. */
export async function archive(core: Core, project: Project, dir: string): Promise<void> {
  if (existsSync(dir)) throw new InputError(`“${dir}” exists already. Choose a new name for the archive.`);
  if (dir.startsWith(project.dir + sep)) throw new InputError('Choose a place outside the project.');
  const unfinished = dir + UNFINISHED_SUFFIX;
  try {
    await mkdir(unfinished, { recursive: true });
    await core.jobs.start('Archiving', async (job) => {
      // The database goes first, so that every file that it names is there to be copied.
      await project.database.backup(join(unfinished, DATABASE_NAME));
      for (const folder of STORED_FOLDERS.filter((name) => existsSync(join(project.dir, name))))
        await cp(join(project.dir, folder), join(unfinished, folder), {
          recursive: true,
          filter: (path) => (job.signal.throwIfAborted(), !path.endsWith(UNFINISHED_SUFFIX)),
        });
      const entries = await readdir(unfinished, { recursive: true, withFileTypes: true });
      const paths = [
        ...new Set([
          join(unfinished, DATABASE_NAME),
          ...entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)),
        ]),
      ];
      const lines: string[] = [];
      await job.each(paths, async (path, index) => {
        lines[index] = `${await job.run('hash', path)}  ${relative(unfinished, path).replaceAll(sep, '/')}\n`;
        await chmod(path, 0o444);
      });
      await writeFile(join(unfinished, CHECKSUMS_NAME), lines.join(''), { mode: 0o444 });
    });
    const copy = Project.open(unfinished, 'read');
    const { problems } = await verify(core, copy).finally(() => copy.close());
    if (problems.length > 0)
      throw new InputError(`The project does not verify, so no archive was made. ${problems[0]}`);
    await moveIntoPlace(unfinished, dir);
  } finally {
    await rm(unfinished, { recursive: true, force: true });
  }
}
