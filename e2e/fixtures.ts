import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { App, hasElectron } from './app';

export const test = base.extend<{ dir: string; app: App }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  dir: async ({}, use) => {
    const dir = mkdtempSync(join(tmpdir(), 'porelens-e2e-'));
    await use(dir);
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  },
  app: async ({ dir }, use, { project }) => {
    base.skip(project.name === 'electron' && !hasElectron, 'Electron’s binary or a display is missing');
    const app = new App(project.name, join(dir, 'config'));
    await use(app);
    await app.stop();
    expect(app.faults).toEqual([]);
  },
});

export { expect };

/** Runs the command line, to set a project up. */
export function porelens(...args: string[]) {
  return execFileSync(process.execPath, ['out/main/cli.js', ...args], { encoding: 'utf8', stdio: 'pipe' });
}
