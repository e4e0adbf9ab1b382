// Takes the pictures in docs/ from the demonstration project, which is all simulated.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { App } from '../e2e/app';

const DRAWING_MS = 3000;

const scratch = mkdtempSync(join(tmpdir(), 'porelens-screenshots-'));
execFileSync(process.execPath, ['out/main/cli.js', 'demo', join(scratch, 'Demonstration')]);
const app = new App('browser', join(scratch, 'config'));
await app.start(join(scratch, 'Demonstration'));
try {
  for (const workspace of ['Micrographs', 'Label', 'CT', 'Reports']) {
    await app.goTo(workspace);
    if (workspace === 'Reports') {
      await app.button('Limits').click();
      await app.page.getByLabel('Most porosity (%)').fill('1.5');
      await app.button('Save as a new version').click();
    }
    await app.page.waitForTimeout(DRAWING_MS);
    await sharp(await app.page.screenshot())
      .png({ palette: true })
      .toFile(`docs/images/${workspace.toLowerCase()}.png`);
  }
} finally {
  await app.stop();
  rmSync(scratch, { recursive: true });
}
