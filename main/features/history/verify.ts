import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { hashInName, storedPath } from '../../formats/stored-files';
import { checkDatabase } from '../../store/check';
import { historyHead } from '../../store/history';
import { CHECKSUMS_NAME, DATABASE_NAME, type Project } from '../../store/project';
import type { Core } from '../core';

interface Verification {
  problems: string[];
  notes: string[];
  fileCount: number;
  history: { id: number; hash: string };
}

interface Expected {
  path: string;
  hash: string;
  title: string;
  task: 'hash' | 'hashStack';
}

export async function verify(core: Core, project: Project): Promise<Verification> {
  const { problems, files } = checkDatabase(project.database);
  const history = historyHead(project.database);
  const notes = project.database.prepare('SELECT 1 FROM sensorRuns').get()
    ? ['Layer files are linked, and were not checked.']
    : [];
  const expected = [...files].map(([name, record]): Expected => ({
    path: storedPath(project.dir, name),
    hash: hashInName(name),
    title: `The file of ${record}, ${name},`,
    task: 'hash',
  }));
  // Altered records cannot be trusted to say where the slices are.
  for (const { name, sha256, stack } of problems.length === 0 ? project.all('scans') : []) {
    if (stack && isAbsolute(stack.path) && !existsSync(stack.path))
      notes.push(`The linked slices of ${name} are not at ${stack.path}, and were not checked.`);
    else if (stack)
      expected.push({
        path: resolve(project.dir, stack.path),
        hash: sha256,
        title: `A slice of ${name}`,
        task: 'hashStack',
      });
  }
  if (existsSync(join(project.dir, CHECKSUMS_NAME)))
    expected.push({
      path: join(project.dir, DATABASE_NAME),
      hash: (await readFile(join(project.dir, CHECKSUMS_NAME), 'utf8')).slice(0, 64),
      title: `The archive’s ${DATABASE_NAME}`,
      task: 'hash',
    });
  await core.jobs.start('Checking the stored files', (job) =>
    job.each(expected, async ({ path, hash, title, task }) => {
      const found = await job.run(task, path).catch(() => (job.signal.throwIfAborted(), null));
      if (found !== hash)
        problems.push(`${title} ${found === null ? 'is missing or cannot be read' : 'has been changed'}.`);
    }),
  );
  return { problems, notes, fileCount: expected.length, history };
}
