import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { PATHS } from '../layout';

/** Electron that ends sooner than this, with an error, never showed its window. */
const STARTUP_MS = 10_000;

export async function openApp(
  program: Command,
  project: string | undefined,
  options: { browser?: boolean; port: number; open: boolean },
): Promise<void> {
  if (project !== undefined && !existsSync(project))
    program.error(`error: “${project}” is neither a command nor a project folder`);
  const dir = project && resolve(project);
  const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  if (!options.browser) {
    const obstacle = hasDisplay ? await runElectron(dir) : 'there is no display';
    if (obstacle === null) return;
    console.error(`The desktop window cannot open, because ${obstacle}. Serving the app to a browser instead.`);
  }
  await (
    await import('../browser/launch')
  ).launchInBrowser(dir, { port: options.port, open: options.open && hasDisplay });
}

/** Resolves when the window has been closed, or with the reason why there was none. */
async function runElectron(dir: string | undefined): Promise<string | null> {
  let binary: string;
  try {
    // Outside Electron, its package gives the binary's path, and downloads it on first use.
    binary = createRequire(import.meta.url)('electron') as string;
  } catch {
    return 'Electron is not installed and could not be downloaded';
  }
  const startedMs = Date.now();
  const env = { ...process.env, PORELENS_NODE: process.execPath, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(binary, [PATHS.packageRoot, ...(dir ? [`--project=${dir}`] : [])], { stdio: 'inherit', env });
  return new Promise((done) => {
    child.on('error', (error) => done(`Electron did not start (${error.message})`));
    child.on('exit', (code) =>
      done(code !== 0 && Date.now() - startedMs < STARTUP_MS ? 'Electron stopped as it started' : null),
    );
  });
}
