import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, porelens, test } from './fixtures';

const DIALOGS: Partial<Record<string, string[]>> = {
  Builds: ['Match by name'],
  Micrographs: ['Recipe', 'Change'],
  Label: ['Classes'],
  Models: ['Train a model'],
  Audit: ['Start a blind audit'],
  Reports: ['Limits', 'Letterhead', 'Sign off', 'Help', 'Restore a backup'],
};

test('axe finds no serious violation in any workspace, tab or main dialog, in dark and light', async ({ app, dir }) => {
  test.setTimeout(400_000);
  porelens('demo', join(dir, 'project'));
  await app.start(join(dir, 'project'));
  const { page } = app;
  const found = new Set<string>();
  const check = async (place: string) => {
    await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0, { timeout: 60_000 });
    await page.mouse.move(0, 0);
    // Colours are measured, so they must have finished fading.
    await page.waitForTimeout(350);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    for (const { id, impact, nodes } of violations)
      if (impact === 'serious' || impact === 'critical')
        found.add(`${place}: ${id}: ${nodes[0].any[0]?.message ?? ''} ${nodes[0].html.slice(-130)}`);
  };
  await expect(page.getByRole('navigation').getByRole('button')).toHaveCount(8);
  for (const scheme of ['Dark', 'Light']) {
    if (scheme === 'Light') await app.button(scheme).click();
    for (const workspace of await page.getByRole('navigation').getByRole('button').allInnerTexts()) {
      await app.goTo(workspace);
      await check(`${scheme} ${workspace}`);
      for (const button of scheme === 'Dark' ? (DIALOGS[workspace] ?? []) : []) {
        await app.button(button).click();
        await page.getByRole('dialog').waitFor();
        await check(`${scheme} ${workspace}, ${button}`);
        await page.keyboard.press('Escape');
        await expect(page.getByRole('dialog')).toHaveCount(0);
      }
      for (const tab of await page.getByRole('tab', { selected: false }).allInnerTexts()) {
        await page.getByRole('tab', { name: tab, exact: true }).click();
        await check(`${scheme} ${workspace}, ${tab}`);
      }
    }
  }
  expect([...found]).toEqual([]);
});
