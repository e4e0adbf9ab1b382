import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePoreTable, writeStack } from '../main/workers/simulate-scans';
import { expect, test } from './fixtures';

test('import a sheet, a table and a stack, move the sphericity limit, pick a pore in 3D, relabel it, export a chart', async ({
  app,
  dir,
}) => {
  writeFileSync(
    join(dir, 'plan.csv'),
    'Part;Power (W);Speed (mm/s);Hatch;Layer (µm)\nP1;200;1000;0,1;40\nP2;250;1000;0,1;40\n',
  );
  await writePoreTable(join(dir, 'P1.csv'), 500, 0.5, 1);
  await writeStack(
    join(dir, 'P2'),
    {
      side: 80,
      slices: 60,
      pores: [{ centre: [40, 40, 30], radius: 8, flattening: 1, normal: [0, 0, 1] }],
      noise: 1500,
    },
    20,
  );
  await app.start();
  const { page } = app;
  await app.choose(join(dir, 'project'), 'save', () => app.button('New project').click());

  await app.goTo('CT');
  await app.choose(join(dir, 'P1.csv'), 'file', () => app.button('Import a table or TIFF').click());
  await app.button('Import').click();
  await expect(page.getByText(/^500 pores/)).toBeVisible();
  const keyholes = page.getByRole('table').getByRole('row', { name: /Keyhole/ });
  const before = await keyholes.textContent();
  for (let step = 0; step < 5; step++) await page.getByRole('slider', { name: 'Sphericity limit' }).press('ArrowRight');
  await expect(page.getByText(/Keyhole above 0\.6[1-5]/)).toBeVisible();
  await expect(keyholes).not.toHaveText(before!);

  await app.choose(join(dir, 'P2'), 'folder', () => app.button('Import a folder of slices').click());
  await expect(page.getByLabel('Voxel size (µm)')).toHaveValue('20');
  await app.button('Import').click();
  await expect(page.getByText(/^1 pore ·/)).toBeVisible();
  const chosen = page.getByRole('region', { name: 'Selected pore' });
  await expect(async () => {
    await page.getByRole('application', { name: 'Pores in 3D' }).click();
    await expect(chosen).toContainText('Keyhole, by the rule', { timeout: 1000 });
  }).toPass();
  await page.keyboard.press('p');
  await expect(chosen).toContainText('Process pore, labelled by a person');
  await page.getByText('Slices', { exact: true }).click();
  await expect(page.getByRole('img', { name: /^Slice 3[01]$/ })).toHaveJSProperty('naturalWidth', 80);

  await page.getByRole('tab', { name: 'Charts' }).click();
  for (const [item, file, content] of [
    ['Chart as SVG', 'chart.svg', 'Process pore'],
    ['Chart as PNG', 'chart.png', 'PNG'],
    ['Data as CSV', 'chart.csv', 'diameter_um'],
  ]) {
    await app.button('Export the chart: Sphericity against size').click();
    await app.choose(join(dir, file), 'save', () => page.getByRole('menuitem', { name: item }).click());
    await expect(page.getByText(`Saved ${join(dir, file)}`)).toBeVisible();
    expect(readFileSync(join(dir, file), 'latin1')).toContain(content);
  }

  await app.goTo('Builds');
  await app.choose(join(dir, 'plan.csv'), 'file', () => app.button('Import a sheet').click());
  await expect(page.getByText('Choose the unit of “Hatch”')).toBeVisible();
  await page.getByLabel('Unit of Hatch').selectOption('mm');
  await expect(page.getByText('2 files will be matched')).toBeVisible();
  await app.button('Import').click();
  await page.getByLabel('Power (W) of P1').fill('240');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Energy density (J/mm³) of P1')).toHaveAttribute('placeholder', '60.0');
  await app.button('Remove P2').click();
  await expect(page.getByLabel('Power (W) of P2')).toBeHidden();
  await app.button('Undo').click();
  await expect(page.getByLabel('Power (W) of P2')).toHaveValue('250');
});
