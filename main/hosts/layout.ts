import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Runtime } from '../jobs/pool';

/** The build puts every chunk of the main process in out/main. */
const mainDir = dirname(fileURLToPath(import.meta.url));

export const PATHS = {
  packageRoot: join(mainDir, '..', '..'),
  renderer: join(mainDir, '..', 'renderer'),
  preload: join(mainDir, '..', 'preload', 'index.cjs'),
};

export function runtimeOn(nodePath: string): Runtime {
  return { nodePath, workerPath: join(mainDir, 'worker.js') };
}
