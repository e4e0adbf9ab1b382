import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';
import { InputError } from '../../native/input-error';
import type { Parallel } from '../../native/parallel';
import { THREAD_TASKS } from '../../native/thread-tasks';
import { explain } from '../formats/file-errors';

const MOST_THREADS = 16;

const TASKS = {
  ...THREAD_TASKS,
  readCrops: async (paths: string[]) => (await import('../formats/crop-files')).readCrops(paths),
};

interface Batch {
  task: keyof typeof TASKS;
  inputs: unknown[];
  /** The next input that nobody has taken. */
  next: Int32Array;
}
type Done = [index: number, output: unknown][];

/** Threads take inputs from a shared counter, so a slow or late thread never holds the others up. */
async function drain({ task, inputs, next }: Batch): Promise<Done> {
  const done: Done = [];
  for (let index; (index = Atomics.add(next, 0, 1)) < inputs.length;)
    done.push([index, await TASKS[task](inputs[index] as never)]);
  return done;
}

export function serveThread(): void {
  let previous = Promise.resolve();
  parentPort?.on('message', ({ id, ...batch }: Batch & { id: number }) => {
    previous = previous
      .then(() => drain(batch))
      .then(
        (done) => parentPort?.postMessage({ id, done }),
        (error: unknown) => parentPort?.postMessage({ id, failure: explain(error) }),
      );
  });
}

const listeners = new Map<number, (reply: { done?: Done; failure?: string }) => void>();
const threads: Worker[] = [];
let lastId = 0;

function helpers(wanted: number): Worker[] {
  while (threads.length < Math.min(wanted, availableParallelism() - 1, MOST_THREADS)) {
    threads.push(
      new Worker(process.argv[1]).on('message', ({ id, ...reply }: { id: number }) => listeners.get(id)?.(reply)),
    );
  }
  return threads.slice(0, wanted);
}

/** Shares the inputs between this thread and one more for each other core. */
export const inThreads: Parallel<typeof TASKS> = (task, inputs) =>
  new Promise((resolve, reject) => {
    const id = ++lastId;
    const outputs = new Array<unknown>(inputs.length);
    let missing = inputs.length;
    const collect = ({ done = [], failure }: { done?: Done; failure?: string }): void => {
      for (const [index, output] of done) outputs[index] = output;
      missing -= done.length;
      if (missing > 0 && failure === undefined) return;
      listeners.delete(id);
      if (failure === undefined) resolve(outputs as never);
      else reject(new InputError(failure));
    };
    listeners.set(id, collect);
    const batch = { task, inputs, next: new Int32Array(new SharedArrayBuffer(4)) };
    for (const thread of helpers(Math.max(0, inputs.length - 1))) thread.postMessage({ id, ...batch });
    drain(batch).then((done) => collect({ done }), reject);
  });

/** Starts the other threads ahead of their first task. */
export function startThreads(): void {
  helpers(MOST_THREADS);
}
