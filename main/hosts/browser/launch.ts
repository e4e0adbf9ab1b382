import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Core } from '../../features/core';
import { createHandler } from '../../features/handler';
import { commandsOf } from '../../features/router';
import { PATHS, runtimeOn } from '../layout';
import { serve } from './server';

/** Runs the app for a browser until the process is stopped. */
export async function launchInBrowser(
  projectDir: string | undefined,
  { port, open }: { port: number; open: boolean },
): Promise<void> {
  const core = new Core('browser', runtimeOn(process.execPath));
  if (projectDir) await commandsOf(core).projects.open({ dir: projectDir, mode: 'open' });
  const uploadDir = mkdtempSync(join(tmpdir(), 'porelens-uploads-'));
  process.on('exit', () => {
    core.close();
    rmSync(uploadDir, { recursive: true, force: true });
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));

  const url = await serve(createHandler(core, PATHS.renderer), port, uploadDir);
  console.log(`PoreLens is running at ${url}\nPress Ctrl+C to stop it.`);
  if (open)
    await (
      await import('open')
    )
      .default(url)
      .catch(() => console.error('No browser could be started. Open the address yourself.'));
}
