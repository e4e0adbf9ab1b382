import { growBox } from './image';
import { boxRuns } from './rasterise';
import { boundsOf, RunWriter, subtract, translate, union, type Runs } from './runs';

/** Dilation by a square of side 2 · radius + 1, in log(radius) merges. */
export function dilate(runs: Runs, radius: number): Runs {
  const out = new RunWriter(runs.length);
  for (let i = 0; i < runs.length; i += 3) out.add(runs[i] - radius, runs[i + 1] - radius, runs[i + 2] + radius);
  let result = out.finish();
  for (let rows = 1; rows < 2 * radius + 1;) {
    const step = Math.min(rows, 2 * radius + 1 - rows);
    result = union(result, translate(result, 0, step));
    rows += step;
  }
  return result;
}

export function erode(runs: Runs, radius: number): Runs {
  return subtract(runs, dilate(subtract(boxRuns(growBox(boundsOf(runs), 1)), runs), radius));
}

/** Fills the gaps and inlets that are narrower than 2 · radius + 1. */
export function close(runs: Runs, radius: number): Runs {
  return erode(dilate(runs, radius), radius);
}
