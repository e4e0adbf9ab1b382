import { join } from 'node:path';
import sharp from 'sharp';
import { simulateSection } from '../native/simulation/section';
import { expect, porelens, test } from './fixtures';

test('by keyboard alone: label, undo, train, read the confusion matrix, correct a label, activate the model', async ({
  app,
  dir,
}) => {
  for (const seed of [1, 2, 3]) {
    const { image } = simulateSection({
      porosityPercent: 3,
      seed,
      mix: { keyhole: 1, lack_of_fusion: 1, process_pore: 1 },
    });
    await sharp(image.data, { raw: { ...image, channels: 1 } }).toFile(join(dir, `${seed}.png`));
  }
  porelens('analyse', dir, '--um-per-px', '1', '--project', join(dir, 'project'));
  await app.start(join(dir, 'project'));
  const { page } = app;
  const { keyboard } = page;
  const tabTo = async (target) => {
    await expect(target).toBeVisible();
    for (
      let presses = 0;
      presses < 60 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await keyboard.press('Tab');
    await expect(target).toBeFocused();
  };
  const activate = async (target) => {
    await tabTo(target);
    await keyboard.press('Enter');
  };
  const progress = page.getByRole('region', { name: 'Progress' });
  const defect = page.getByRole('complementary', { name: 'Defect' });

  await activate(app.button('Label'));
  await expect(defect).toContainText('Suggestion');
  const first = (await defect.getAttribute('data-defect'))!;
  await keyboard.press('c');
  await expect(progress).toContainText('1 of');
  await expect(defect).not.toHaveAttribute('data-defect', first);
  await keyboard.press('Control+z');
  await expect(progress).toContainText('0 of');
  await expect(defect).toHaveAttribute('data-defect', first);

  // One wrong label, then the suggestions.
  await keyboard.press((await defect.textContent())!.includes('Process pore') ? 'l' : 'p');
  for (let labelled = 1; labelled < 40; labelled++) {
    await expect(defect).toContainText('Suggestion');
    await keyboard.press('Enter');
  }
  await expect(progress).toContainText('40 of');
  await expect(progress).toContainText('learned from 40 labels');

  await activate(app.button('Models'));
  await activate(app.button('Train a model'));
  await expect(page.getByLabel('Name')).toBeFocused();
  await keyboard.press('Enter');
  const mistakes = page
    .getByRole('table', { name: 'Confusion matrix' })
    .getByRole('button', { name: /labelled (.+), predicted (?!\1)/ });
  await activate(mistakes.first());
  await expect(page.getByRole('listbox', { name: 'Defects' })).toBeFocused();
  await keyboard.press('u');
  await expect(page.getByRole('option', { selected: true })).toHaveAccessibleName(/labelled Unsure/);

  await activate(app.button('Back to Models'));
  await activate(app.button('Activate'));
  await expect(page.getByRole('dialog')).toContainText(/\d+ of \d+ predictions would change/);
  await activate(app.button('Activate this model'));
  await expect(page.getByRole('button', { name: /Lab model 1.*Active/ })).toBeVisible();
});
