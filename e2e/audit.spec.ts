import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromCbor } from '../main/formats/cbor';
import { expect, porelens, test } from './fixtures';

const CLASS_WORDS = /keyhole|lack_of_fusion|process_pore|confidence|predicted|stratum/;

test('audit blind, settle a disagreement, sign, export, and trace a figure to its pixels', async ({ app, dir }) => {
  porelens('demo', join(dir, 'project'));
  await app.start(join(dir, 'project'));
  const { page } = app;
  await app.goTo('Audit');
  await app.button('Start a blind audit').click();
  await page.getByLabel('Defects', { exact: true }).fill('9999');
  await app.button('Start').click();
  await expect(page.getByText(/is larger than the/)).toBeVisible();

  const answers: Promise<string>[] = [];
  // The state lists the names of all classes, and no defect.
  const listen = (response) =>
    /commands\/(?!app\.state)/.test(response.url()) &&
    response.ok() &&
    answers.push(
      response.json().then(({ result }) => JSON.stringify(fromCbor(Buffer.from(result.data, 'base64'))) ?? ''),
    );
  await page.getByLabel('Defects', { exact: true }).fill('12');
  page.on('response', listen);
  await app.button('Start').click();
  for (let answered = 0; answered < 12; answered++) {
    await expect(page.getByText(`${answered} of 12`, { exact: true })).toBeVisible();
    await expect(app.button('Crack')).toBeEnabled();
    await page.keyboard.press('c');
  }
  await expect(page.getByRole('navigation')).toBeHidden();
  const asked = await page.evaluate(
    `fetch('/commands/micrographs.get', { method: 'POST', headers: { 'content-type': 'application/json' }, body: '1' }).then(({ status }) => status)`,
  );
  expect(asked).toBe(400);
  page.off('response', listen);
  const received = await Promise.all(answers);
  expect(received.filter((text) => text.includes('"shape"'))).toHaveLength(12);
  expect(received.filter((text) => CLASS_WORDS.test(text))).toEqual([]);

  await app.button('Finish and show the result').click();
  await expect(page.getByRole('group', { name: 'Accuracy' })).toContainText('0.0%');
  await app.button('Settle').first().click();
  await page.getByLabel('Class', { exact: true }).selectOption('artefact');
  await page.getByLabel('Reason').fill('A pull-out');
  await app.button('Settle it').click();
  await expect(page.getByRole('region', { name: 'Disagreement on defect 1', exact: true })).toContainText(
    /Model.*Crack.*Artefact.*A pull-out/,
  );
  await expect(page.getByRole('group', { name: 'To settle' })).toContainText('11');

  await page.getByRole('tab', { name: 'By eye' }).click();
  await page.getByRole('img', { name: 'The field' }).first().click();
  await expect(page.getByText('Read by lab: 1 missed defect')).toBeVisible();

  await app.goTo('Reports');
  await app.button('Limits').click();
  await page.getByLabel('Most porosity (%)').fill('0,8');
  await app.button('Save as a new version').click();
  await expect(page.getByRole('grid', { name: 'Parts' })).toContainText(/Fail.*Pass/);
  await app.button('Sign off').click();
  await app.button('Sign').click();
  await expect(page.getByText('Report 1 was signed by lab')).toBeVisible();
  await app.button('Export').click();
  await app.choose(join(dir, 'report.html'), 'save', () =>
    page.getByRole('menuitem', { name: 'Report as HTML' }).click(),
  );
  await expect(page.getByText(/^Saved /)).toBeVisible();
  expect(readFileSync(join(dir, 'report.html'), 'utf8')).toMatch(
    /In audit 1 of[^]*Signed by lab, QA reviewer[^]*marked 1 missed defect/,
  );

  await app.button(/^Trace Largest defect/).click();
  await expect(page.getByRole('dialog')).toContainText(/SHA-256[0-9a-f]{64}.*default v1.*Starter/);
  await page.getByRole('dialog').getByRole('img', { name: 'The defect' }).first().click();
  await expect(page.getByRole('application', { name: 'Micrograph' })).toBeVisible();

  await page.keyboard.press('a');
  await app.goTo('Reports');
  await expect(page.getByText(/It is superseded/)).toBeVisible();
  await app.goTo('Audit');
  await page.getByRole('tab', { name: 'History' }).click();
  await page.getByLabel('Search the history').fill('PULL-OUT');
  await expect(page.getByRole('grid', { name: 'History' })).toHaveAttribute('aria-rowcount', '2');
  await app.button('Verify the project').click();
  await expect(page.getByText(/agree with the history/)).toBeVisible();
});
