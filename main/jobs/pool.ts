import { spawn, type ChildProcess } from 'node:child_process';
import { availableParallelism, totalmem } from 'node:os';
import type { Duplex } from 'node:stream';
import { InputError } from '../../native/input-error';
import { receiveMessages, sendMessage, type Progress, type TaskReply } from '../formats/task-messages';
import type { TaskInput, TaskName, TaskOutput } from '../workers/tasks';

const IDLE_MS = 120_000;
/**
 * A larger nursery collects the many small objects of measuring in far fewer passes. V8 counts decoded images against
 * the old space, and at its usual first size would collect the whole heap every few of them.
 */
const HEAP_FLAGS = ['--min-semi-space-size=16', '--initial-old-space-size=256'];
const BYTES_PER_PROCESS = 2e9;

/** How to start a background process: plain Node, never Electron's binary, under which sharp crashes. */
export interface Runtime {
  nodePath: string;
  workerPath: string;
}

interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export class Cancelled extends InputError {
  constructor() {
    super('Cancelled.');
  }
}

/** One background process, running one task at a time. */
class BackgroundProcess {
  private readonly child: ChildProcess;
  private readonly channel: Duplex;
  private onReply: (reply: TaskReply) => void = () => undefined;
  idleTimer: NodeJS.Timeout | undefined;
  isAlive = true;

  constructor({ nodePath, workerPath }: Runtime) {
    // Node reads extra certificates at every start, and a worker makes no connection.
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
    this.child = spawn(nodePath, [...HEAP_FLAGS, workerPath], {
      stdio: ['ignore', 'ignore', 'inherit', 'overlapped'],
      env,
      windowsHide: true,
    });
    this.channel = this.child.stdio[3] as Duplex;
    receiveMessages(this.channel, (reply) => this.onReply(reply as TaskReply));
    const died = (cause: string): void => {
      this.isAlive = false;
      this.onReply({
        failure: `The background process stopped (${cause}). The file may be damaged, or memory may have run out.`,
      });
    };
    this.child.on('exit', (code, signal) => died(signal ?? `exit code ${code ?? 0}`));
    this.child.on('error', (error) => died(error.message));
    // A broken pipe is reported by the exit that follows it.
    this.channel.on('error', () => undefined);
  }

  run(task: string, input: unknown, { signal, onProgress }: RunOptions): Promise<unknown> {
    const cancel = (): void => this.kill();
    signal?.addEventListener('abort', cancel);
    return new Promise((resolve, reject) => {
      this.onReply = (reply) => {
        if ('progress' in reply) onProgress?.(reply.progress);
        else if ('failure' in reply) reject(signal?.aborted ? new Cancelled() : new InputError(reply.failure));
        else resolve(reply.output);
      };
      sendMessage(this.channel, { task, input });
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  kill(): void {
    this.isAlive = false;
    clearTimeout(this.idleTimer);
    this.child.kill('SIGKILL');
    // Nobody need wait while the system frees its memory.
    this.child.unref();
    this.channel.destroy();
    this.onReply({ failure: 'Cancelled.' });
  }
}

/** A queue of tasks for up to `size` background processes. Cancelling a task kills its process. */
export class Pool {
  private readonly processes = new Set<BackgroundProcess>();
  private readonly idle: BackgroundProcess[] = [];
  private readonly waiting: (() => void)[] = [];
  private busy = 0;
  private isClosed = false;

  constructor(
    private readonly runtime: Runtime,
    readonly size = Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / BYTES_PER_PROCESS))),
  ) {}

  /** Starts a process ahead of its first task. */
  warm(): void {
    if (this.processes.size === 0) this.idle.push(this.start());
  }

  async run<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    options: RunOptions = {},
  ): Promise<TaskOutput<Name>> {
    await this.takeTurn(options.signal);
    let worker: BackgroundProcess | undefined;
    try {
      if (options.signal?.aborted || this.isClosed) throw new Cancelled();
      do worker = this.idle.pop() ?? this.start();
      while (!worker.isAlive);
      clearTimeout(worker.idleTimer);
      return (await worker.run(task, input, options)) as TaskOutput<Name>;
    } finally {
      if (worker) this.rest(worker);
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  /** Stops every process. The pool can be used again. */
  stop(): void {
    for (const worker of this.processes) worker.kill();
    this.processes.clear();
  }

  close(): void {
    this.isClosed = true;
    this.stop();
  }

  private async takeTurn(signal?: AbortSignal): Promise<void> {
    if (this.busy < this.size) {
      this.busy++;
      return;
    }
    await new Promise<void>((resolve, reject) => {
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(enter), 1);
        reject(new Cancelled());
      };
      const enter = (): void => {
        signal?.removeEventListener('abort', leave);
        resolve();
      };
      signal?.addEventListener('abort', leave, { once: true });
      this.waiting.push(enter);
    });
  }

  private start(): BackgroundProcess {
    for (const worker of this.processes) if (!worker.isAlive) this.processes.delete(worker);
    const worker = new BackgroundProcess(this.runtime);
    this.processes.add(worker);
    return worker;
  }

  /** An idle process gives its memory back after a while. */
  private rest(worker: BackgroundProcess): void {
    worker.idleTimer = setTimeout(() => worker.kill(), IDLE_MS).unref();
    this.idle.push(worker);
  }
}
