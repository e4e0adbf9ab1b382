import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { partMatcher } from '../../../native/process/name-matching';
import { fitPolynomial } from '../../../native/statistics/fit';
import { newProject, real, REAL_DATA } from '../../testing';
import { writePoreTable } from '../../workers/simulate-scans';

test('a sheet gives the same parts however it was saved', async () => {
  const { commands, dir } = await newProject();
  const sheets = [
    'Sample ID,Laser power (W),Scan speed (mm/s),Hatch (µm),Layer thickness (µm)\n325,200,1000,112.5,40\n7,,800,100,40\n',
    'Versuchsplan\r\n\r\nPROBE;LEISTUNG [W];GESCHWINDIGKEIT [m/s];SPURABSTAND [mm];SCHICHTDICKE [mm]\r\n325;200;1;0,1125;0,04\r\n;;;;\r\n7;;0,8;0,1;0,04\r\n',
  ];
  for (const [index, text] of sheets.entries()) {
    const path = join(dir, `${index}.csv`);
    writeFileSync(path, text);
    await commands.builds.importSheet({
      path,
      build: `Build ${index}`,
      mapping: (await commands.builds.previewSheet({ path })).mapping,
    });
  }
  const parts = (await commands.builds.list()).parts.map(({ name, parameters }) => ({ name, ...parameters }));
  expect(parts.slice(0, 2)).toEqual(parts.slice(2));
  expect(parts[0].energyJMm3).toBeCloseTo(200 / (1000 * 0.1125 * 0.04), 9);
});

test('a missing unit is asked for, duplicates are listed, and a preview stores nothing', async () => {
  const { commands, dir } = await newProject();
  const path = join(dir, 'sheet.csv');
  writeFileSync(path, 'Part,Hatch\nA1,100\nA2,90\na01,80\n');
  const { mapping } = await commands.builds.previewSheet({ path });
  expect((await commands.builds.planSheet({ path, build: 'B', mapping })).problem).toContain(
    'Choose the unit of “Hatch”',
  );
  const { plan } = await commands.builds.planSheet({
    path,
    build: 'B',
    mapping: { ...mapping, hatchUm: { column: 1, unit: 'µm' } },
  });
  expect(plan).toMatchObject({ added: 2, duplicates: [{ name: 'A1', rows: [2, 4] }] });
  expect((await commands.builds.list()).builds).toEqual([]);
});

test('files match their own part, and only that', () => {
  const match = partMatcher([
    ...['325', '2', '32', 'A1', 'A10'].map((name) => ({ name, build: 'Job' })),
    { name: 'A1', build: 'Other' },
  ]);
  const names = (file) => match(file).map(({ name, build }) => `${build} ${name}`);
  expect(['325.jpg', '325_2.jpg', '0032.tif', 'a10_2.5x.png', 'Other_A1.png', 'cube 325.png'].map(names)).toEqual([
    ['Job 325'],
    ['Job 325'],
    ['Job 32'],
    ['Job A10'],
    ['Other A1'],
    ['Job 325'],
  ]);
  expect(names('326_2.jpg')).toEqual([]);
  expect(names('A1.png')).toHaveLength(2);
});

test('a fit recovers a parabola, and a line through it has the analytic R²', () => {
  const xs = [0, 1, 2, 3, 4];
  const ys = xs.map((x) => x * x);
  expect(fitPolynomial(xs, ys, 2).at(10)).toBeCloseTo(100, 9);
  expect(fitPolynomial(xs, ys, 1).rSquared).toBeCloseTo(160 / 174, 9);
  expect(fitPolynomial([1, 2], [1, 2], 1)).toBeNull();
});

test('relabelled pores train a model that then types the scan', async () => {
  const { commands, dir } = await newProject();
  await writePoreTable(join(dir, 'pores.csv'), 300, 0.5, 1);
  const { id } = await commands.scans.import({ path: join(dir, 'pores.csv') });
  const { volumeMm3 } = (await commands.scans.result(id)).pores;
  const wanted = (pore) => (volumeMm3[pore] > 3e-4 ? 'crack' : 'process_pore');
  for (let pore = 0; pore < 60; pore++) await commands.scans.label({ id, pore, class: wanted(pore), suggestion: null });
  await commands.scans.train();
  await commands.scans.useModel({ id, modelId: (await commands.scans.list()).models[0].id });
  const { names, classes } = await commands.scans.classes(id);
  expect(classes.filter((index, pore) => names[index] === wanted(pore)).length).toBeGreaterThan(280);
});

test.skipIf(!REAL_DATA)('the real workbook and masks match by name and give their porosities', async () => {
  const { commands } = await newProject();
  await commands.micrographs.import([real('ti64-masks', 'images')]);
  const request = { path: real('ti64-masks', 'parameters.xlsx'), sheet: 'Sheet2' };
  const { mapping } = await commands.builds.previewSheet(request);
  for (const [field, unit] of [
    ['layerUm', 'µm'],
    ['energyJMm3', 'J/mm³'],
    ['densityPercent', '%'],
  ])
    mapping[field].unit = unit;
  await commands.builds.importSheet({ ...request, mapping, build: 'Ti64' });
  const measured = (await commands.builds.list()).parts.filter(({ porosityPercent }) => porosityPercent !== null);
  expect(Object.fromEntries(measured.map(({ name, porosityPercent }) => [name, porosityPercent.toFixed(2)]))).toEqual({
    '3s1': '1.20',
    '3s2': '1.74',
    '3s3': '2.04',
    '3s4': '0.53',
    '3s5': '0.20',
    '3s7': '6.69',
    '3s8': '15.41',
  });
  expect(measured[0].parameters.energyJMm3).toBeCloseTo(99.206, 3);
});
