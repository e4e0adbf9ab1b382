import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { simulateSection } from '../native/simulation/section';
import { expect, test } from './fixtures';

test('create a project, import, calibrate, inspect a defect, export, restart, and find everything there', async ({
  app,
  dir,
}) => {
  const { image, defects } = simulateSection({ porosityPercent: 2 });
  const name = process.platform === 'win32' ? 'Probe ä.png' : '<b>Probe ä.png';
  await sharp(image.data, { raw: { ...image, channels: 1 } }).toFile(join(dir, name));
  writeFileSync(join(dir, 'broken.png'), 'no image');

  await app.start();
  await app.choose(join(dir, 'project'), 'save', () => app.button('New project').click());
  await app.choose(dir, 'folder', () => app.button('Add a folder').click());
  await expect(app.page.getByRole('dialog')).toContainText('broken.png: This is not a TIFF');
  await app.button('OK').click();
  const porosity = () => app.page.getByRole('group', { name: 'Porosity' });
  await expect(porosity()).toContainText(/2\.\d\d%/);
  await expect(app.page.getByText('This file states no scale')).toBeVisible();

  // A line across half of the image, which is 800 µm.
  await app.button('Measure a scale bar').click();
  const viewer = app.page.getByRole('application', { name: 'Micrograph' });
  const { width, height } = (await viewer.boundingBox())!;
  await viewer.click({ position: { x: width / 4, y: height / 2 } });
  await viewer.click({ position: { x: (3 * width) / 4, y: height / 2 } });
  await app.page.getByLabel('Length of the line (µm)').fill('800,0');
  await app.page.getByLabel('Save as a preset').fill('Bench scope 10×');
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByText(/^(1\.00|0\.99)\d+ µm\/px/)).toBeVisible();
  await expect(app.page.getByText('Keyhole or large gas pore')).toBeVisible();

  await app.page.getByRole('tab', { name: 'Defects' }).click();
  await app.page.getByRole('grid', { name: 'Defects' }).getByRole('row').nth(1).click();
  const details = app.page.getByRole('region', { name: 'Selected defect' });
  await expect(details).toContainText(/Equivalent diameter[\d.]+ µm/);

  await app.page.getByRole('tab', { name: 'Threshold' }).click();
  await app.page.getByRole('slider').press('ArrowRight');
  await expect(app.page.getByText('Darker pixels')).toBeVisible();
  await app.button('Use here').click();
  await app.page.getByRole('tab', { name: 'Results' }).click();
  await expect(app.page.getByText('Set by a person')).toBeVisible();
  const figure = await porosity().textContent();

  await app.button('Export').click();
  await app.choose(dir, 'folder', () => app.page.getByRole('menuitem', { name: 'Its tables and overlay' }).click());
  await expect(app.page.getByText(/^Exported to/)).toBeVisible();
  expect(readFileSync(join(dir, 'defects.csv'), 'utf8').trim().split('\n').length - 1).toBeGreaterThanOrEqual(
    defects.length,
  );
  expect(existsSync(join(dir, 'results.xlsx'))).toBe(true);

  await app.restart();
  await app.page.getByRole('region', { name: 'Recent projects' }).getByRole('button').click();
  await expect(porosity()).toHaveText(figure!);
  await expect(app.page.getByRole('grid', { name: 'Micrographs' })).toContainText(name);
  await expect(app.page.getByText(/^Line drawn: 800 µm/)).toBeVisible();
  await app.button('Change').click();
  await expect(app.page.getByLabel('Microscope preset')).toContainText('Bench scope 10×');
});

test('a dropped file is analysed, and an exclusion can be drawn on it', async ({ app, dir }, { project }) => {
  test.skip(project.name === 'electron', 'A made-up drop has no path');
  const { image } = simulateSection({ width: 600, height: 500, resinGrey: null });
  const bytes = [
    ...(await sharp(image.data, { raw: { ...image, channels: 1 } })
      .jpeg()
      .toBuffer()),
  ];
  await app.start();
  await app.choose(join(dir, 'project'), 'save', () => app.button('New project').click());
  const dataTransfer = await app.page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(content)], 'dropped.jpg'));
    return transfer;
  }, bytes);
  await app.page.getByTestId('drop-area').dispatchEvent('drop', { dataTransfer });
  await expect(app.page.getByText('300,000 px')).toBeVisible();
  await app.button('Draw an area to leave out').click();
  for (const [x, y] of [
    [200, 200],
    [400, 200],
    [300, 400],
  ])
    await app.page.getByRole('application').click({ position: { x, y } });
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByText('1 drawn')).toBeVisible();
  await expect(app.page.getByText(/^2[78]\d,\d{3} px/)).toBeVisible();
});
