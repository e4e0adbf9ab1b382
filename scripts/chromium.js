import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @returns {Promise<string | undefined>} the browser for tests: the one that was named, the system's, or Playwright's own */
export async function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((dir) => ['chromium', 'google-chrome'].map((name) => join(dir, name)));
  const { chromium } = await import('@playwright/test');
  return [process.env.PORELENS_CHROMIUM ?? '', ...onPath, chromium.executablePath()].find((path) => existsSync(path));
}
