import { measureSlice } from './imaging/measure-shapes';
import { growTrees, voteTrees } from './learning/trees';
import { searchIndex } from './learning/neighbour-index';
import { networkShardGradient, networkShardProbabilities } from './learning/network';
import { windowsOf } from './learning/windows';
import type { Parallel } from './parallel';

/** The functions that `Parallel` can run on another thread. */
export const THREAD_TASKS = {
  growTrees,
  voteTrees,
  searchIndex,
  networkShardGradient,
  networkShardProbabilities,
  measureSlice,
  windowsOf,
};

/** Runs every piece on the calling thread. */
export const serially: Parallel = async (task, inputs) => {
  const run = THREAD_TASKS[task] as (input: unknown) => unknown;
  const results = [];
  for (const input of inputs) results.push(await run(input));
  return results as never;
};
