import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { PAPER_GRID } from '../../../native/voxels/trial-specs';
import { readTable } from '../../formats/table';
import { newProject, porelens, scratchDir } from '../../testing';

const SMALL = { pillars: 6, diameterMm: 6, heightMm: 8, coarseness: 2.5 };

async function studied(link, plan) {
  const started = await newProject();
  await started.commands.sensors.simulate({ dir: 'unused', experiment: { ...SMALL, link } });
  await started.commands.study.run({ ...PAPER_GRID, sizesMm: [1], withTypes: false, ...plan });
  return { ...started, view: await started.commands.study.view() };
}

test.each(['none', 'build'])(
  'with the link “%s” the sensors add nothing, and validation does not flatter',
  async (link) => {
    const { view } = await studied(link, { featureSets: ['sensors'], learners: ['knn', 'bagged-trees'] });
    expect(view.verdicts).toMatchObject([{ sensorsHelp: false }]);
    expect(view.trials).toHaveLength(11);
    for (const { spec, result } of view.trials)
      expect(result.validation.balancedAccuracy - result.test.balancedAccuracy, JSON.stringify(spec)).toBeLessThan(
        0.05,
      );
  },
);

test('with a link through the spread, the default beats the paper’s means, resumes, and screens', async () => {
  const plan = {
    approaches: ['uniform'],
    balancings: ['undersampling'],
    learners: ['knn', 'bagged-trees'],
    sizesMm: [0.5],
  };
  const { commands, view, projectDir } = await studied('spread', plan);
  const scores = (features) =>
    view.trials
      .filter(({ spec }) => spec.features.startsWith(features))
      .map(({ result }) => result.test.balancedAccuracy);
  console.info('default', scores('rich'), 'means', scores('sensors'), view.verdicts[0].words);
  expect(view.verdicts).toMatchObject([{ sensorsHelp: true }]);
  expect(Math.min(...scores('rich'))).toBeGreaterThan(Math.max(...scores('sensors')) + 0.05);

  rmSync(join(projectDir, 'cache'), { recursive: true });
  await commands.study.run({ ...PAPER_GRID, withTypes: false, ...plan });
  expect((await commands.study.view()).trials).toHaveLength(view.trials.length);
  await commands.study.fitModel(view.trials[2].spec);
  await commands.study.screen({ runId: 1 });
  const { parts } = await commands.study.screening(1);
  const total = (pick) => parts.reduce((sum, part) => sum + pick(part), 0);
  expect(total(({ expectedPores }) => expectedPores) / total(({ ct }) => ct.pores)).toBeCloseTo(1, 0);
});

test('voxelise writes the same voxels as CSV and Parquet, and names a missing layer', async () => {
  const dir = scratchDir();
  porelens(
    'simulate',
    dir,
    '--builds',
    '1',
    '--pillars',
    '1',
    '--diameter-mm',
    '3',
    '--height-mm',
    '2',
    '--coarseness',
    '3',
  );
  const folder = join(dir, '[1] simulated layers');
  rmSync(join(folder, 'Packet data for layer 9, laser 1.txt'));
  const run = (out, ...options) =>
    porelens('voxelise', folder, '--layer-um', '60', '--voxel-mm', '1', '--out', join(dir, out), '--json', ...options)
      .json;
  const { points, voxels, notes } = run('v.csv', '--pores', join(dir, 'simulated scans', 'B1 P1 simulated.csv'));
  expect(notes).toEqual(['Missing layers: 9.', expect.stringContaining('fell outside')]);
  const table = await readTable(join(dir, 'v.csv'));
  expect(table.headers.slice(0, 8).join()).toBe(
    'x_mm,y_mm,z_mm,points,laser_view_mean,plasma_mean,melt_pool_mean,pores',
  );
  expect(table.rows.reduce((sum, row) => sum + Number(row[3]), 0)).toBe(points);
  run('v.parquet');
  const rows = await parquetReadObjects({ file: new Uint8Array(readFileSync(join(dir, 'v.parquet'))).buffer });
  expect(rows.map((row) => row.points)).toEqual(table.rows.map((row) => Number(row[3])));
  run('v.vtk');
  expect(readFileSync(join(dir, 'v.vtk'), 'latin1')).toContain(`CELL_DATA ${voxels}`);
});
