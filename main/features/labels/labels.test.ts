import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { boxRuns, paintRuns } from '../../../native/imaging/rasterise';
import { simulateSection } from '../../../native/simulation/section';
import { seededRandom } from '../../../native/statistics/random';
import { greyPipeline, newProject, porelens, startApp, startCore, writeSection } from '../../testing';

const label = (commands, analysisId, index, name) =>
  commands.labels.set({ defects: [{ analysisId, index }], class: name, queue: 'test' });
async function labelsOf(commands, id = 1) {
  const { classes } = await commands.micrographs.get(id);
  return [...classes.labelled].map((index) => classes.names[index] ?? null);
}
async function projectWithSection() {
  const started = await newProject();
  const section = await writeSection(join(started.dir, 'a.tif'));
  await started.commands.micrographs.import([join(started.dir, 'a.tif')]);
  return { ...started, section };
}

test('when one pore stays, one splits, two merge and one vanishes, no label is lost', async () => {
  const { commands, dir } = await newProject();
  const { image } = simulateSection({
    width: 600,
    height: 500,
    porosityPercent: 0,
    resinGrey: null,
    vignette: 0,
    metalGrey: 200,
  });
  const paint = (left, top, width, height, grey) =>
    paintRuns(image.data, 600, boxRuns({ left, top, right: left + width, bottom: top + height }), grey);
  paint(100, 120, 30, 30, 20);
  paint(100, 200, 30, 30, 20);
  paint(130, 210, 8, 10, 100);
  paint(138, 200, 30, 30, 20);
  paint(100, 300, 30, 30, 100);
  await greyPipeline(image).toFile(join(dir, 'a.png'));
  await commands.micrographs.import([join(dir, 'a.png')]);
  const at = async (threshold) => {
    await commands.micrographs.adjust({ ids: [1], adjustments: { threshold } });
    return (await commands.micrographs.get(1)).analysisId;
  };
  const toReview = async () =>
    (await commands.labels.next({ queue: 'review', passed: [], count: 10 })).map(
      ({ reason }) => /has (\w+)/.exec(reason)[1],
    );

  const high = await at(0.7);
  for (const [index, name] of ['keyhole', 'lack_of_fusion', 'crack'].entries())
    await label(commands, high, index, name);
  const low = await at(0.3);
  expect(await labelsOf(commands)).toEqual(['keyhole', null, null]);
  expect(await toReview()).toEqual(['split', 'split']);
  expect(await commands.labels.withoutDefect()).toMatchObject([{ class: 'crack' }]);

  await label(commands, low, 1, 'process_pore');
  expect(await toReview()).toEqual(['split']);
  await at(0.7);
  expect(await labelsOf(commands)).toEqual(['keyhole', 'lack_of_fusion', 'crack']);

  // Two labelled pores merge where the whole has no label of its own.
  await commands.labels.setUndone({ ids: [2], undone: true });
  await label(commands, await at(0.3), 2, 'keyhole');
  await at(0.7);
  expect(await labelsOf(commands)).toEqual(['keyhole', null, 'crack']);
  expect(await toReview()).toEqual(['merged']);
});

test('labels survive a new scale, region and threshold, also when made on the old analysis meanwhile', async () => {
  const { commands } = await projectWithSection();
  await label(commands, 1, 0, 'crack');
  await commands.micrographs.setScale({ ids: [1], scale: { umPerPx: 2, origin: 'typed', detail: '' } });
  await label(commands, 1, 1, 'keyhole');
  await commands.micrographs.adjust({
    ids: [1],
    adjustments: {
      region: [
        [0, 500],
        [900, 500],
        [900, 700],
        [0, 700],
      ],
    },
  });
  await commands.micrographs.adjust({ ids: [1], adjustments: { region: null, threshold: 0.65 } });
  expect((await labelsOf(commands)).filter(Boolean).sort()).toEqual(['crack', 'keyhole']);
});

test('only a person’s artefact label takes area out, and undo puts it back', async () => {
  const { commands } = await projectWithSection();
  const before = await commands.micrographs.get(1);
  const ids = await label(commands, 1, 3, 'artefact');
  const areaPx = (await commands.micrographs.result(1)).measurements.areaPx[3];
  expect(await commands.micrographs.get(1)).toMatchObject({
    porosityPercent: expect.closeTo(before.porosityPercent - (100 * areaPx) / before.summary.examinedPx, 9),
    summary: before.summary,
  });
  await commands.labels.setUndone({ ids, undone: true });
  expect((await commands.micrographs.get(1)).porosityPercent).toBe(before.porosityPercent);
});

test('a colleague’s labels merge once, and a conflict leaves ours standing', async () => {
  const { commands, dir, projectDir } = await projectWithSection();
  await label(commands, 1, 0, 'keyhole');
  cpSync(projectDir, join(dir, 'copy'), { recursive: true, filter: (path) => !path.endsWith('.lock') });
  const theirs = startCore().commands;
  await theirs.projects.open({ dir: join(dir, 'copy'), mode: 'open' });
  await theirs.labels.addClass('Oxide');
  for (const [index, name] of ['crack', 'Oxide', 'crack'].entries()) await label(theirs, 1, index, name);
  await label(commands, 1, 2, 'process_pore');

  expect(await commands.labels.merge(join(dir, 'copy'))).toMatchObject({
    added: 3,
    conflicts: [{ defect: 3, ours: 'process_pore', theirs: 'crack' }],
  });
  expect((await labelsOf(commands)).slice(0, 3)).toEqual(['crack', 'Oxide', 'process_pore']);
  expect((await commands.labels.merge(join(dir, 'copy'))).added).toBe(0);
  expect((await commands.labels.progress()).toReview).toBe(1);
  await label(commands, 1, 2, 'crack');
  expect((await commands.labels.progress()).toReview).toBe(0);
});

test('labels train a model, export as crops and come back, and unsure never trains', async () => {
  const { commands, dir, projectDir } = await projectWithSection();
  await expect(
    commands.models.train({ name: 'None', inputs: 'shape', folds: 5, seed: 1, tableId: null }),
  ).rejects.toThrow('no labels');
  const { classes, defectCount } = await commands.micrographs.get(1);
  for (let index = 0; index < defectCount; index++)
    await label(commands, 1, index, index === 0 ? 'unsure' : classes.names[classes.predicted[index]]);
  const modelId = await commands.models.train({ name: 'Ours', inputs: 'shape', folds: 5, seed: 1, tableId: null });
  expect((await commands.models.report(modelId)).scores).toMatchObject({
    count: defectCount - 1,
    accuracy: expect.toSatisfy((value) => value > 0.9),
  });
  await commands.models.export({ id: modelId, path: join(dir, 'model.json') });
  expect(await commands.labels.exportCrops(join(dir, 'crops'))).toBe(defectCount);

  const classify = (...options) =>
    porelens('classify', join(dir, 'crops'), '--model', join(dir, 'model.json'), '--json', ...options);
  expect(classify()).toMatchObject({ status: 1, stderr: expect.stringContaining('--um-per-px') });
  const wrong = classify('--um-per-px', '0.55812').json.predictions.filter(
    ({ id, class: name }) => !id.startsWith(`${name}/`),
  );
  expect(wrong).toMatchObject([{ id: 'unsure/a_1.png' }]);
  expect(porelens('train', projectDir, '--json').json.validation.count).toBe(defectCount - 1);
  expect((await commands.labels.importCrops({ path: join(dir, 'crops'), umPerPx: 0.55812 })).count).toBe(defectCount);
  expect((await commands.labels.importCrops({ path: join(dir, 'crops'), umPerPx: 0.55812 })).count).toBe(0);
});

test('a deleted cache is made again', async () => {
  const { commands, projectDir } = await projectWithSection();
  const before = await commands.labels.pictures([{ analysisId: 1, index: 2 }]);
  rmSync(join(projectDir, 'cache'), { recursive: true });
  expect(await commands.labels.pictures([{ analysisId: 1, index: 2 }])).toEqual(before);
});

test(
  'kill -9 during labelling, analysis, import and training loses no acknowledged label',
  { timeout: 1_800_000 },
  async () => {
    const { commands, projectDir } = await projectWithSection();
    const { defectCount } = await commands.micrographs.get(1);
    await commands.projects.close();
    const random = seededRandom(1);
    const acknowledged = new Map();
    for (let round = 0; round < Number(process.env.PORELENS_KILLS ?? 5); round++) {
      const app = await startApp(projectDir);
      const image = join(projectDir, '..', 'another.tif');
      await writeSection(image, { seed: 100 + round, width: 400, height: 300 });
      const killed = delay(100 + 1100 * random()).then(app.kill);
      const [job, input] = [
        ['micrographs.adjust', { ids: [1], adjustments: { threshold: 0.55 + 0.001 * (round % 20) } }],
        ['micrographs.import', [image]],
        [
          'models.train',
          { name: 'Own', inputs: 'shape', learner: 'forest', seed: round, folds: 'hold-out', tableId: null },
        ],
      ][round % 3];
      app.call(job, input).catch(() => {});
      try {
        for (;;) {
          const [index, name] = [Math.floor(random() * defectCount), random() < 0.5 ? 'crack' : 'keyhole'];
          acknowledged.set(
            (await app.call('labels.set', { defects: [{ analysisId: 1, index }], class: name, queue: 'test' }))[0],
            { defect: index, class: name },
          );
        }
      } catch (error) {
        expect(error.message).toMatch(/fetch failed|terminated/);
      }
      await killed;
    }
    const { core, commands: reopened } = startCore();
    await reopened.projects.open({ dir: projectDir, mode: 'open' });
    expect(acknowledged.size).toBeGreaterThan(10);
    expect((await reopened.history.verify()).problems).toEqual([]);
    for (const [id, expected] of acknowledged) expect(core.project.get('labels', id)).toMatchObject(expected);
    expect((await labelsOf(reopened)).filter(Boolean).length).toBeGreaterThanOrEqual(
      new Set([...acknowledged.values()].map(({ defect }) => defect)).size,
    );
  },
);
