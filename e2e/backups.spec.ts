import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, porelens, test } from './fixtures';

test('a project with a damaged database is restored from its backup', async ({ app, dir }) => {
  const project = join(dir, 'project');
  writeFileSync(join(dir, 'pores.csv'), 'Volume [mm3],Surface [mm2]\n0.001,0.05\n0.002,0.2\n');
  porelens('pores', join(dir, 'pores.csv'), '--project', project);
  await app.start(project);
  await app.button('Close project').click();
  await expect(app.button('New project')).toBeVisible();
  writeFileSync(join(project, 'project.sqlite'), 'not a database');

  await app.choose(project, 'folder', () => app.button('Open a project').click());
  await expect(app.page.getByText('The project’s database is damaged')).toBeVisible();
  await app.choose(project, 'folder', () => app.button('Restore a backup').click());
  await app.button('Restore').click();
  await expect(app.page.getByRole('dialog')).toBeHidden();
  await app.goTo('CT');
  await expect(app.page.getByText(/^2 pores/)).toBeVisible();
});
