import { messageOf } from '../../../native/input-error';
import type { Core } from '../../features/core';
import type { Commands } from '../../features/router';

export interface Outcome {
  /** What --json prints. */
  value: object;
  text: () => string;
  failures?: { file: string; message: string }[];
}

export type Action<Subject, Options> = (
  commands: Commands,
  subject: Subject,
  options: Options,
  core: Core,
) => Promise<Outcome>;

const PROGRESS_EVERY_MS = 1000;

/** Wraps a command: loads the core, shows progress, prints the outcome and sets the exit status. */
export function runAction<Subject, Options>(
  load: () => Promise<Action<Subject, Options>>,
): (subject: Subject, options: Options & { json?: boolean }) => Promise<void> {
  return async (subject, options) => {
    const [{ Pool }, { runtimeOn }] = await Promise.all([import('../../jobs/pool'), import('../layout')]);
    const runtime = runtimeOn(process.execPath);
    const pool = new Pool(runtime);
    // The first background process starts while the commands load.
    pool.warm();
    let core;
    try {
      const [{ Core }, { commandsOf }, action] = await Promise.all([
        import('../../features/core'),
        import('../../features/router'),
        load(),
      ]);
      core = new Core('cli', runtime, pool);
      showProgress(core);
      const { value, text, failures = [] } = await action(commandsOf(core), subject, options, core);
      for (const { file, message } of failures) console.error(`${file}: ${message}`);
      process.stdout.write(`${options.json ? JSON.stringify(value) : text()}\n`);
      if (failures.length > 0) process.exitCode = 1;
    } catch (error) {
      if (options.json)
        console.log(JSON.stringify({ failures: [{ file: String(subject), message: messageOf(error) }] }));
      throw error;
    } finally {
      core?.close();
      pool.close();
    }
  };
}

function showProgress(core: Core): void {
  let lastMs = Date.now();
  core.events.on('job', ({ title, detail, done, total }) => {
    if (total === 0 || Date.now() - lastMs < PROGRESS_EVERY_MS) return;
    lastMs = Date.now();
    console.error(`${detail ?? title}: ${Math.floor((100 * done) / total)}%`);
  });
}
