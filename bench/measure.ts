import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { figure } from '../native/wording';

export const WORK_DIR = resolve('bench/.work');
const PYTHON_DIR = join(WORK_DIR, 'python');
const PEER_PACKAGES = [
  'python=3.12',
  'py-opencv',
  'scikit-learn',
  'scikit-image',
  'scipy',
  'polars',
  'lightgbm',
  'imbalanced-learn',
  'tifffile',
];

export interface Run {
  seconds: number;
  /** The most that the process and its children held together. Read from /proc, so 0 off Linux. */
  peakMb: number;
  output: string;
}

export type PeerRun = Omit<Run, 'output'> & { figure: number };

export function described({ seconds, peakMb }: Omit<Run, 'output'>): string {
  return `${figure(seconds)} s, ${Math.round(peakMb)} MB`;
}

function residentMb(pid: number): number {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
    );
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    return children.reduce((total, child) => total + residentMb(Number(child)), own);
  } catch {
    return 0;
  }
}

export async function timed(command: string, args: string[]): Promise<Run> {
  const started = performance.now();
  // These two are set on some machines to work round old builds of OpenBLAS, and slow a current one.
  const child = spawn(command, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    env: { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined },
  });
  let peakMb = 0;
  const sampler = setInterval(() => (peakMb = Math.max(peakMb, residentMb(child.pid ?? 0))), 50);
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  clearInterval(sampler);
  if (child.exitCode !== 0) throw new Error(`${args.join(' ')} failed: ${errors}`);
  return { seconds: (performance.now() - started) / 1000, peakMb, output };
}

export function porelens(...args: string[]): Promise<Run> {
  return timed(process.execPath, ['out/main/cli.js', ...args]);
}

export async function peer(job: string, folder: string): Promise<PeerRun> {
  if (!existsSync(PYTHON_DIR))
    execFileSync('micromamba', ['create', '-y', '-p', PYTHON_DIR, '-c', 'conda-forge', ...PEER_PACKAGES], {
      stdio: 'inherit',
    });
  const { output, peakMb } = await timed(join(PYTHON_DIR, 'bin', 'python'), [
    '-W',
    'ignore',
    'bench/peers.py',
    job,
    folder,
  ]);
  return { ...(JSON.parse(output) as { seconds: number; figure: number }), peakMb };
}

export function medianRun<Result extends { seconds: number }>(runs: Result[]): Result {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1];
}

export async function medianOf(count: number, run: () => Promise<Run>): Promise<Run> {
  const runs = [];
  for (let i = 0; i < count; i++) runs.push(await run());
  return medianRun(runs);
}
