// The micrograph paper's 635 micrographs or a multiple, five to a part, with a 181 MP mosaic and a table of CT pores.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Core } from '../main/features/core';
import { commandsOf } from '../main/features/router';
import { range } from '../native/statistics/summary';
import { largePoreTable, made, mosaic, sections } from './inputs';
import { porelens, WORK_DIR } from './measure';

const MICROGRAPHS = 635;
const PER_PART = 5;

export async function inProject<Result>(
  dir: string,
  work: (commands: ReturnType<typeof commandsOf>, core: Core) => Promise<Result>,
): Promise<Result> {
  const core = new Core('cli', { nodePath: process.execPath, workerPath: resolve('out/main/worker.js') });
  const commands = commandsOf(core);
  await commands.projects.open({ dir, mode: 'open' });
  return work(commands, core).finally(() => core.close());
}

/** Images named after their parts. Text after a JPEG's end makes each copy a file of its own. */
export async function namedFields(prefix: string, count: number): Promise<string> {
  const settings = { width: 900, height: 800, umPerPx: 1.5, porosityPercent: 50, mostDefects: 130 };
  const fields = await sections('fields', MICROGRAPHS, MICROGRAPHS, 'jpeg', settings);
  return made(`fields-${prefix}-${count}`, (folder) => {
    for (const i of range(count)) {
      const name = `${prefix}${Math.floor(i / PER_PART)}_${i % PER_PART}.jpg`;
      writeFileSync(
        join(folder, name),
        Buffer.concat([readFileSync(join(fields, `${i % MICROGRAPHS}.jpeg`)), Buffer.from(name)]),
      );
    }
  });
}

export async function freshProject(times: number): Promise<string> {
  const stored = await made(`project-${times}`, async (folder) => {
    await porelens('analyse', await namedFields('P', MICROGRAPHS * times), '--um-per-px', '1.5', '--project', folder);
    // Last by name, so that the project does not open on it.
    cpSync(join(await mosaic(), '0.jpeg'), join(WORK_DIR, 'whole.jpg'));
    await porelens('analyse', join(WORK_DIR, 'whole.jpg'), '--um-per-px', '0.55', '--project', folder);
    await porelens('pores', await largePoreTable(100_000 * times), '--project', folder);
    const path = join(WORK_DIR, 'parts.csv');
    const rows = range((MICROGRAPHS * times) / PER_PART).map((i) => `P${i},${150 + (i % 200)},${600 + (i % 700)}`);
    writeFileSync(path, ['Part,Power [W],Speed [mm/s]', ...rows].join('\n'));
    await inProject(folder, async ({ builds }) =>
      builds.importSheet({ path, build: 'Simulated', mapping: (await builds.previewSheet({ path })).mapping }),
    );
  });
  const copy = join(WORK_DIR, 'project-in-use');
  rmSync(copy, { recursive: true, force: true });
  cpSync(stored, copy, { recursive: true });
  return copy;
}
