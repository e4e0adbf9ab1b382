// Installs and builds whatever is missing or stale. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from './chromium.js';

const SOURCES = ['native', 'main', 'preload', 'renderer', 'resources', 'package.json', 'electron.vite.config.ts'];

/** @param {string} command */
function succeeds(command) {
  console.error(`> ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

/**
 * @param {string} path
 * @returns {number} when anything in it last changed, or 0 if it is missing
 */
function changedMs(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedMs(join(path, name))));
}

/**
 * @param {string} stamp a file that marks the last success
 * @param {string[]} sources
 * @param {string} command
 */
function update(stamp, sources, command) {
  const isFresh = () => sources.every((source) => changedMs(source) <= changedMs(stamp));
  if (isFresh()) return;
  if (!succeeds(command)) process.exit(1);
  if (!isFresh()) writeFileSync(stamp, '');
}

// npm runs this script after each install, which is how an install from a git URL gets built.
if (process.argv.includes('--installed')) writeFileSync('node_modules/.installed', '');
update('node_modules/.installed', ['package-lock.json'], 'npm ci --include=dev');
update('out/.built', [...SOURCES, 'node_modules/.installed'], 'npm run build');

if (process.argv.includes('--browser') && !(await findChromium())) {
  const canUseApt = process.getuid?.() === 0 && changedMs('/usr/bin/apt-get') > 0;
  const fromDebian =
    canUseApt &&
    succeeds('apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-liberation');
  if (!(fromDebian && (await findChromium())) && !succeeds('npx playwright install chromium')) {
    console.error('No Chromium could be installed. Install one, or name it in PORELENS_CHROMIUM.');
    process.exit(1);
  }
}
