import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, porelens, test } from './fixtures';

test('import, align, study, predict, and an alert from a watched folder', async ({ app, dir }) => {
  const small = ['--diameter-mm', '5', '--height-mm', '4', '--coarseness', '2', '--builds', '1'];
  porelens('simulate', join(dir, 'project'), '--project', '--pillars', '4', ...small);
  porelens('simulate', join(dir, 'new'), '--pillars', '1', '--seed', '2', ...small);
  const [layers, scan] = [
    join(dir, 'new', '[1] simulated layers'),
    join(dir, 'new', 'simulated scans', 'B1 P1 simulated'),
  ];
  porelens('pores', `${scan}.csv`, '--project', join(dir, 'project'));
  await app.start(join(dir, 'project'));
  const { page } = app;

  await app.goTo('Prediction');
  await app.choose(layers, 'folder', () => app.button('Import layer files').click());
  await expect(page.getByText('These are Renishaw layer files')).toBeVisible();
  await page.getByLabel('Layer thickness (µm)').fill('60');
  await app.button('Import').click();
  await app.button('Align a scan: P1').click();
  await page.getByLabel('Scan', { exact: true }).selectOption('5');
  await app.choose(`${scan}.stl`, 'file', () => app.button('Choose an STL').click());
  await app.button('Align').click();
  await expect(page.getByText('The part’s shape settles it')).toBeVisible({ timeout: 60_000 });
  await app.button('Use this alignment').click();
  await expect(app.button(/^Aligned, 0\.0\d+ mm: P1$/)).toBeVisible();

  await page.getByRole('tab', { name: 'Study' }).click();
  await app.button('Run the study').click();
  await page.getByLabel(/Voxel sizes/).fill('0,5');
  for (const choice of ['Network', 'Bagged trees', 'SMOTE']) await page.getByLabel(choice).uncheck();
  await app.button('Run 11 trials').click();
  await expect(page.getByRole('grid', { name: 'Trials' })).toHaveAttribute('aria-rowcount', '12', { timeout: 60_000 });
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('The sensors beat the baselines');
  await expect(page.getByText(/fell outside/)).toBeHidden();

  await app.button('Make a screening model from the default').click();
  await app.button('Screen this build').click();
  await expect(page.getByRole('grid', { name: 'Parts by risk' })).toContainText('P1');
  await expect(page.getByText('The model was trained on P1')).toBeVisible();

  mkdirSync(join(dir, 'running'));
  await page.getByRole('tab', { name: 'Watch' }).click();
  await page.getByLabel(/Alert above/).fill('5');
  await app.choose(join(dir, 'running'), 'folder', () => app.button('Watch a folder').click());
  const write = (layer: number, from?: number, to?: number) => {
    const name = `Packet data for layer ${layer}, laser 1.txt`;
    appendFileSync(join(dir, 'running', name), readFileSync(join(layers, name)).subarray(from, to));
  };
  write(1);
  write(2, 0, 5003);
  await expect(page.getByText('Up to layer 1')).toBeVisible();
  await page.waitForTimeout(1000);
  await expect(page.getByText('Up to layer 1')).toBeVisible();
  write(2, 5003);
  for (let layer = 3; layer <= 40; layer++) write(layer);
  await expect(page.getByText('Porosity alert')).toBeVisible();
  await expect(page.getByText('Up to layer 40')).toBeVisible();
  await expect(page.getByText(/cut short/)).toBeHidden();
  await app.button('Stop watching').click();
  await expect(page.getByText(/^Stopped watching/)).toBeVisible();
});
