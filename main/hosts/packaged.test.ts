import { execSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import config from '../../electron-builder.config.cjs';
import { isNodePortable } from '../../scripts/portable-node.cjs';
import { writeWorkbook } from '../formats/workbook';
import { scratchDir, writeSection } from '../testing';

/** What electron-builder puts under `resources`: its `files`, the production dependencies, and the shipped Node. */
function packagedCopy() {
  const resources = join(scratchDir(), 'Program Files ü', 'resources');
  const dependencies = execSync('npm ls --omit=dev --all --parseable', { encoding: 'utf8' })
    .trim()
    .split(/\r?\n/)
    .slice(1);
  for (const path of [...config.files.map((pattern) => pattern.replace('/**', '')), ...dependencies])
    cpSync(path, join(resources, 'app', relative('.', path)), { recursive: true });
  const [node] = config.extraResources;
  cpSync(node.from, join(resources, node.to), { dereference: true });
  return {
    node: isNodePortable ? join(resources, node.to) : node.from,
    cli: join(resources, 'app', 'out', 'main', 'cli.js'),
  };
}

test('the packaged files, copied elsewhere, run every library that the workers load', async () => {
  const { node, cli } = packagedCopy();
  const cwd = scratchDir();
  const run = (...args) => {
    const env = { PORELENS_CONFIG_DIR: cwd, SystemRoot: process.env.SystemRoot };
    const { status, stdout, stderr } = spawnSync(node, [cli, ...args, '--json'], {
      cwd,
      env,
      encoding: 'utf8',
      maxBuffer: 1e8,
    });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const image = join(cwd, 'section.tif');
  await writeSection(image);
  const [{ defects }] = run('analyse', image, '--project', 'lot', '--out', 'tables').micrographs;
  expect(defects.map((defect) => defect.class)).toContain('lack_of_fusion');
  expect(run('classify', join('tables', 'overlays'), '--um-per-px', '1').predictions).toHaveLength(1);
  await writeWorkbook(join(cwd, 'pores.xlsx'), [{ name: 'Pores', headers: ['Id', 'Volume [mm³]'], rows: [[1, 0.5]] }]);
  expect(run('pores', 'pores.xlsx').totalVolumeMm3).toBe(0.5);
  run('report', 'lot', '--out', 'report.pdf');
  expect(readFileSync(join(cwd, 'report.pdf'), 'latin1')).toMatch(/^%PDF/);
});
