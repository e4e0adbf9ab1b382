import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../native/statistics/random';
import { explain } from '../../formats/file-errors';
import { Project } from '../../store/project';
import { CLI, newProject, porelens, scratchDir, startCore, writeSection } from '../../testing';

const label = (commands, index) =>
  commands.labels.set({ defects: [{ analysisId: 1, index }], class: 'crack', queue: 'test' });

async function withSection() {
  const made = await newProject();
  await writeSection(join(made.dir, 'a.tif'));
  await made.commands.micrographs.import([join(made.dir, 'a.tif')]);
  return made;
}

test('a full disk refuses a label, says so, and keeps the earlier ones', async () => {
  const { core, commands } = await withSection();
  const { database } = core.project;
  database.pragma(`max_page_count = ${database.pragma('page_count', { simple: true }) + 5}`);
  let stored = 0;
  await expect(async () => {
    for (; stored < 5000; stored++) await label(commands, stored % 10);
  }).rejects.toThrow('The disk is full');
  expect(core.project.all('labels')).toHaveLength(stored);
  database.pragma('max_page_count = 100000');
  await label(commands, 0);
  expect((await commands.history.verify()).problems).toEqual([]);
});

test.skipIf(process.platform === 'win32')('a read-only folder is refused for writing, and can still be read', () => {
  const dir = scratchDir();
  Project.open(dir, 'create').close();
  const setMode = (files, folder) => [
    ...readdirSync(dir).map((name) => chmodSync(join(dir, name), files)),
    chmodSync(dir, folder),
  ];
  setMode(0o444, 0o555);
  // Root may write anywhere.
  const user = process.geteuid();
  process.seteuid(user || 65534);
  let message, isReadable;
  try {
    Project.open(dir, 'read').close();
    isReadable = true;
    Project.open(dir, 'open').close();
  } catch (error) {
    message = explain(error);
  } finally {
    process.seteuid(user);
    setMode(0o644, 0o755);
  }
  expect([isReadable, message]).toEqual([true, expect.stringContaining('is read-only')]);
});

test('kill -9 while a project is being created and filled leaves one that opens and verifies', async () => {
  const dir = scratchDir();
  await writeSection(join(dir, 'a.tif'));
  const random = seededRandom(1);
  for (let round = 0; round < 4; round++) {
    const args = ['analyse', join(dir, 'a.tif'), '--project', join(dir, `project ${round}`), '--json'];
    const child = spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
    const exited = once(child, 'exit');
    await delay(150 + 900 * random());
    child.kill('SIGKILL');
    await exited;
    expect(porelens(...args).json.micrographs[0].porosityPercent).toBeGreaterThan(2);
    expect(porelens('verify', args[3])).toMatchObject({ status: 0, stderr: '' });
  }
});

test('kill -9 in the middle of a migration leaves the project as it was', async () => {
  const { commands, projectDir: dir } = await withSection();
  await label(commands, 0);
  await commands.projects.close();
  // More rows than SQLite's cache holds, so that the unfinished change has reached the file.
  const script = `
    import { migrate, MIGRATIONS } from './main/store/migrations.ts';
    import { openDatabase } from './main/store/sqlite.ts';
    const database = openDatabase(process.argv[1]);
    database.pragma('cache_size = 10');
    database.function('die', () => process.kill(process.pid, 'SIGKILL'));
    migrate(database, [...MIGRATIONS, \`DELETE FROM labels; CREATE TABLE later AS
      WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 2000) SELECT randomblob(1000) FROM n; SELECT die()\`]);`;
  const path = join(dir, 'project.sqlite');
  const { size } = statSync(path);
  spawnSync(process.execPath, ['--import', 'tsx', '--input-type', 'module', '--eval', script, path]);
  expect(statSync(path).size).toBeGreaterThan(size + 1e6);
  await commands.projects.open({ dir, mode: 'open' });
  expect((await commands.labels.progress()).counts).toContainEqual({ name: 'crack', count: 1 });
  expect((await commands.history.verify()).problems).toEqual([]);
});

test('restoring a backup can itself be taken back', async () => {
  const { core, commands, projectDir: dir } = await withSection();
  await label(commands, 0);
  await commands.projects.close();
  await commands.projects.open({ dir, mode: 'open' });
  await label(commands, 1);
  const restoreLatest = async (kind) =>
    commands.projects.restore({
      dir,
      name: (await commands.projects.backups(dir)).find((backup) => backup.kind.includes(kind)).name,
    });
  await restoreLatest('entry');
  expect(core.project.all('labels')).toHaveLength(1);
  await restoreLatest('before a restore');
  expect(core.project.all('labels')).toHaveLength(2);
  expect((await commands.history.verify()).problems).toEqual([]);
  await expect(commands.projects.restore({ dir, name: '../project.sqlite' })).rejects.toThrow('no such backup');
});

test('a report number is not given out again after a restore', async () => {
  const { commands, projectDir: dir } = await withSection();
  await commands.projects.close();
  await commands.projects.open({ dir, mode: 'open' });
  const sign = () => commands.reports.sign({ scope: null, role: 'Reviewer' });
  expect([await sign(), await sign()]).toEqual([1, 2]);
  await commands.projects.restore({ dir, name: (await commands.projects.backups(dir))[0].name });
  expect(await commands.reports.signed()).toEqual([]);
  expect([await sign(), await sign()]).toEqual([3, 4]);
  expect((await commands.history.verify()).problems).toEqual([]);
});

// Never make this fixture again: it stands for what users have stored.
test('a project and a model of format 1 open whole', async () => {
  const dir = join(scratchDir(), 'project');
  cpSync('main/store/fixtures/format-1', dir, { recursive: true });
  const { commands } = startCore();
  await commands.projects.open({ dir, mode: 'open' });
  expect((await commands.history.verify()).problems).toEqual([]);
  expect(await commands.micrographs.list()).toMatchObject([
    { name: 'simulated.tif', porosityPercent: expect.closeTo(5.66204, 4) },
  ]);
  expect((await commands.labels.progress()).counts.reduce((total, { count }) => total + count, 0)).toBe(20);
  expect((await commands.scans.list()).scans).toHaveLength(1);
  expect(await commands.reports.signed()).toMatchObject([{ isSuperseded: false }]);
  await commands.reports.write({ source: { number: 1 }, path: join(dir, 'report.html') });
  expect(readFileSync(join(dir, 'report.html'), 'utf8')).toContain('Signed by lab');
  await commands.models.activate(2);
  expect((await commands.micrographs.get(1)).model.title).toBe('Simulated (model 2)');
});
