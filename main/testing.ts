import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { simulateSection } from '../native/simulation/section';
import { Core } from './features/core';
import { commandsOf } from './features/router';
import { fromCbor } from './formats/cbor';

export const CLI = resolve('out/main/cli.js');
/** Public files that are not part of the repository. Tests that need them are skipped without. */
export const REAL_DATA = process.env.PORELENS_REAL_DATA;
export const real = (...parts) => join(REAL_DATA ?? '', ...parts);

export function scratchDir() {
  const dir = mkdtempSync(join(tmpdir(), 'porelens-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

export function porelens(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    maxBuffer: 1e9,
    timeout: 170_000,
  });
  return { status, stdout, stderr, json: args.includes('--json') && stdout ? JSON.parse(stdout) : undefined };
}

export function startCore() {
  process.env.PORELENS_CONFIG_DIR = scratchDir();
  const core = new Core('cli', { nodePath: process.execPath, workerPath: resolve('out/main/worker.js') });
  onTestFinished(() => core.close());
  return { core, commands: commandsOf(core) };
}

export async function newProject() {
  const dir = scratchDir();
  const started = startCore();
  await started.commands.projects.open({ dir: join(dir, 'project'), mode: 'create' });
  return { ...started, dir, projectDir: join(dir, 'project') };
}

export function greyPipeline({ width, height, data }) {
  return sharp(data, { raw: { width, height, channels: 1 } }).toColourspace('b-w');
}

/** Writes a simulated section as a TIFF that states its scale. */
export async function writeSection(path, settings = {}) {
  const section = simulateSection({ width: 900, height: 700, porosityPercent: 3, ...settings });
  const pxPerMm = 1000 / (settings.umPerPx ?? 1);
  await greyPipeline(section.image).tiff({ compression: 'none', xres: pxPerMm, yres: pxPerMm }).toFile(path);
  return section;
}

/** The app as a process of its own, which a test may kill, with its commands over HTTP. */
export async function startApp(projectDir) {
  const app = spawn(process.execPath, [CLI, projectDir, '--browser', '--no-open'], {
    env: { ...process.env, PORELENS_CONFIG_DIR: scratchDir(), TMPDIR: scratchDir() },
  });
  const exited = once(app, 'exit');
  onTestFinished(() => app.kill('SIGKILL') && exited);
  const url = new URL(/http\S+/.exec(String(await Promise.race([once(app.stdout, 'data'), exited])))[0]);
  const cookie = (await fetch(url, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  const call = async (name, input) => {
    const response = await fetch(new URL(`/commands/${name}`, url), {
      method: 'POST',
      headers: { cookie, 'content-type': 'application/json' },
      body: JSON.stringify(input),
    });
    const { result, error } = await response.json();
    if (error) throw new Error(fromCbor(Buffer.from(error, 'base64')).message);
    return fromCbor(Buffer.from(result.data, 'base64'));
  };
  return { call, kill: () => app.kill('SIGKILL') && exited };
}
