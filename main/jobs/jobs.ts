import { setMaxListeners } from 'node:events';
import type { Progress } from '../formats/task-messages';
import type { TaskInput, TaskName, TaskOutput } from '../workers/tasks';
import { Cancelled, type Pool } from './pool';

export interface JobStatus extends Progress {
  id: number;
  title: string;
  secondsLeft: number | null;
}

/** Long work that a user can watch and cancel. */
export interface Job {
  readonly signal: AbortSignal;
  report(progress: Progress): void;
  /** Runs a task in the background. Its progress becomes the job's, unless `quietly`. */
  run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    options?: { quietly: boolean },
  ): Promise<TaskOutput<Name>>;
  /** Works through items on all cores, counting them as progress. */
  each<Item>(items: readonly Item[], work: (item: Item, index: number) => Promise<void>): Promise<void>;
}

/** Works through items, with at most `lanes` under way at once. */
export async function inLanes<Item>(
  items: readonly Item[],
  lanes: number,
  signal: AbortSignal | undefined,
  work: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < items.length) {
      if (signal?.aborted) throw new Cancelled();
      await work(items[next], next++);
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

export class Jobs {
  private readonly running = new Map<number, { status: JobStatus; controller: AbortController }>();
  private lastId = 0;

  constructor(
    private readonly pool: Pool,
    private readonly onChange: (status: JobStatus) => void,
  ) {}

  list(): JobStatus[] {
    return [...this.running.values()].map(({ status }) => status);
  }

  cancel(id: number): void {
    this.running.get(id)?.controller.abort();
  }

  cancelAll(): void {
    for (const id of this.running.keys()) this.cancel(id);
  }

  async start<Result>(title: string, work: (job: Job) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const { signal } = controller;
    setMaxListeners(0, signal);
    const status: JobStatus = { id: ++this.lastId, title, done: 0, total: 0, secondsLeft: null };
    let startedMs = Date.now();
    const report = (progress: Progress): void => {
      if (progress.total !== status.total || progress.done < status.done) startedMs = Date.now();
      const seconds = (Date.now() - startedMs) / 1000;
      const secondsLeft =
        progress.done > 0 && seconds > 1 ? (seconds * (progress.total - progress.done)) / progress.done : null;
      this.onChange(Object.assign(status, { detail: undefined }, progress, { secondsLeft }));
    };
    const job: Job = {
      signal,
      report,
      run: (task, input, options) =>
        this.pool.run(task, input, { signal, onProgress: options?.quietly ? undefined : report }),
      each: (items, each) => {
        let done = 0;
        report({ done, total: items.length });
        // One more than the pool holds, so that a process never waits while a result is being stored.
        return inLanes(items, this.pool.size + 1, signal, async (item, index) => {
          await each(item, index);
          report({ done: ++done, total: items.length });
        });
      },
    };
    this.running.set(status.id, { status, controller });
    this.onChange(status);
    try {
      return await work(job);
    } finally {
      controller.abort();
      this.running.delete(status.id);
      this.onChange(status);
    }
  }
}
