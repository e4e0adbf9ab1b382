// The voxel paper's sizes: a whole build, its largest fit, and a layer arriving.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { App } from '../e2e/app';
import { DATABASE_NAME } from '../main/store/project';
import { layerText } from '../main/workers/simulate-build';
import { PAPER_EXPERIMENT } from '../native/simulation/pillars';
import { median, range } from '../native/statistics/summary';
import { count, share } from '../native/wording';
import { layerFolder, layerName, made, voxelTables } from './inputs';
import { described, porelens, WORK_DIR } from './measure';

async function projectWithModel(): Promise<string> {
  const stored = await made('screening-project', async (folder) => {
    await porelens('simulate', folder, '--project', '--builds', '1', '--pillars', '5', '--height-mm', '4');
    await porelens('study', folder, '--default-only', '--voxel-mm', '1');
  });
  const copy = join(WORK_DIR, 'project-in-use');
  rmSync(copy, { recursive: true, force: true });
  cpSync(stored, copy, { recursive: true });
  return copy;
}

export async function wholeBuild(): Promise<string[]> {
  const folder = await layerFolder('whole-build', 80e6);
  const run = await porelens('predict', folder, '--project', await projectWithModel(), '--layer-um', '60');
  return [`Importing and screening 80 million rows: ${described(run)}`];
}

export async function wholeGrid(): Promise<string[]> {
  const stored = await made('paper-project', (folder) => porelens('simulate', folder, '--project'));
  // A study goes on where it stopped, so each run starts from the database and the cache as they were before any.
  const untouched = await made('paper-database', (folder) =>
    cpSync(join(stored, DATABASE_NAME), join(folder, DATABASE_NAME)),
  );
  cpSync(untouched, stored, { recursive: true });
  rmSync(join(stored, 'cache'), { recursive: true, force: true });
  return [`The paper’s grid on 51 simulated pillars: ${described(await porelens('study', stored))}`];
}

export async function largestFit(): Promise<string[]> {
  const folder = await voxelTables(1_200_000);
  const options = ['--learner', 'network', '--iterations', '1000', '--folds', '0', '--json'];
  const run = await porelens('train', join(folder, 'train.csv'), '--test', join(folder, 'test.csv'), ...options);
  const { test } = JSON.parse(run.output) as { test: { accuracy: number } };
  return [`The network on 1.2 million rows, 1,000 iterations: ${described(run)}, ${share(test.accuracy)} right`];
}

export async function watchedLayer(): Promise<string[]> {
  const folder = join(WORK_DIR, 'running');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const text = layerText({ ...PAPER_EXPERIMENT, pillars: 18 }, 0, 1);
  const app = new App('browser', join(WORK_DIR, 'config'));
  await app.start(await projectWithModel());
  try {
    await app.goTo('Prediction');
    await app.page.getByRole('tab', { name: 'Watch' }).click();
    await app.page.getByLabel(/Alert above/).fill('100');
    await app.choose(folder, 'folder', () => app.button('Watch a folder').click());
    const delays = [];
    for (const layer of range(40).map((i) => i + 1)) {
      await app.page.waitForTimeout(layer === 1 ? 3000 : 300);
      writeFileSync(join(folder, layerName(layer)), text);
      const written = performance.now();
      await app.page.evaluate(
        `new Promise((done) => { const look = () => (/Up to layer ${layer}\\b/.test(document.body.innerText) ? done() : requestAnimationFrame(look)); look(); })`,
      );
      delays.push(Math.round(performance.now() - written));
    }
    return [
      `A layer of ${count(text.split('\n').length - 2)} rows shows after ${median(delays)} ms (median of 40; slowest ${Math.max(...delays)} ms)`,
    ];
  } finally {
    await app.stop();
  }
}
