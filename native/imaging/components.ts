import { shared, slices } from '../parallel';
import { growBox } from './image';
import { boxRuns } from './rasterise';
import { boundsOf, RunWriter, subtract, type Runs } from './runs';

/** Fewer shapes than this are worked through sooner than a second thread can be handed its share. */
const SHAPES_PER_PIECE = 1000;

/** Separate shapes in two flat arrays: shape i is `runs[starts[i]]` to `runs[starts[i + 1]]`. */
export interface Shapes {
  runs: Int32Array;
  starts: Uint32Array;
}

/** The connected regions of a set of runs, numbered in the order of their first pixels. */
export interface Components {
  runs: Runs;
  /** The region of each run. */
  labels: Int32Array;
  /** The pixel count of each region. */
  areas: Float64Array;
}

export function shapeCount(shapes: Shapes): number {
  return shapes.starts.length - 1;
}

export function shapeAt(shapes: Shapes, index: number): Runs {
  return shapes.runs.subarray(shapes.starts[index], shapes.starts[index + 1]);
}

/** Pieces for threads to share. */
export function shapePieces(shapes: Shapes): Shapes[] {
  const pieces = slices(shapeCount(shapes), SHAPES_PER_PIECE);
  const runs = pieces.length > 1 ? shared(shapes.runs) : shapes.runs;
  return pieces.map(({ from, to }) => ({ runs, starts: shapes.starts.slice(from, to + 1) }));
}

export function packShapes(list: Runs[]): Shapes {
  const out = new RunWriter();
  const starts = new Uint32Array(list.length + 1);
  list.forEach((runs, index) => {
    out.append(runs);
    starts[index + 1] = starts[index] + runs.length;
  });
  return { runs: out.finish(), starts };
}

/**
 * Union–find over runs. Pores join at corners (8 neighbours), so the metal between them must not (4). For a volume,
 * `sliceRows` is the step in y from one slice to the next, and the neighbours become 26 and 6.
 */
export function findComponents(runs: Runs, neighbours: 4 | 8 = 8, sliceRows = 0): Components {
  const reach = neighbours === 8 ? 1 : 0;
  const count = runs.length / 3;
  const parents = new Int32Array(count);
  const rootOf = (run: number): number => {
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  };
  for (let run = 0; run < count; run++) parents[run] = run;
  for (const rowsBack of sliceRows === 0
    ? [1]
    : reach
      ? [1, sliceRows - 1, sliceRows, sliceRows + 1]
      : [1, sliceRows]) {
    for (let run = 0, above = 0; run < count; run++) {
      const y = runs[3 * run] - rowsBack;
      const start = runs[3 * run + 1] - reach;
      const end = runs[3 * run + 2] + reach;
      while (runs[3 * above] < y || (runs[3 * above] === y && runs[3 * above + 2] <= start)) above++;
      for (let other = above; runs[3 * other] === y && runs[3 * other + 1] < end; other++) {
        const a = rootOf(run);
        const b = rootOf(other);
        parents[Math.max(a, b)] = Math.min(a, b);
      }
    }
  }
  // A parent always precedes its child, so its entry already holds the label.
  let regions = 0;
  for (let run = 0; run < count; run++) parents[run] = parents[run] === run ? regions++ : parents[parents[run]];
  const areas = new Float64Array(regions);
  for (let run = 0; run < count; run++) areas[parents[run]] += runs[3 * run + 2] - runs[3 * run + 1];
  return { runs, labels: parents, areas };
}

type RegionTest = (areaPx: number, label: number) => boolean;

/** The chosen regions, as one set of pixels. */
export function keepRegions({ runs, labels, areas }: Components, test: RegionTest): Runs {
  const kept = areas.map((area, label) => Number(test(area, label)));
  const out = new RunWriter();
  for (let i = 0; i < runs.length; i += 3) if (kept[labels[i / 3]]) out.add(runs[i], runs[i + 1], runs[i + 2]);
  return out.finish();
}

/** The chosen regions, each as its own shape. */
export function splitRegions({ runs, labels, areas }: Components, test: RegionTest = () => true): Shapes {
  const cursors = new Int32Array(areas.length);
  for (const label of labels) cursors[label] += 3;
  const starts = [0];
  for (let label = 0, end = 0; label < areas.length; label++) {
    const length = cursors[label];
    cursors[label] = test(areas[label], label) ? end : -1;
    if (cursors[label] >= 0) starts.push((end += length));
  }
  const grouped = new Int32Array(starts[starts.length - 1]);
  for (let i = 0; i < runs.length; i += 3) {
    const at = cursors[labels[i / 3]];
    if (at < 0) continue;
    grouped[at] = runs[i];
    grouped[at + 1] = runs[i + 1];
    grouped[at + 2] = runs[i + 2];
    cursors[labels[i / 3]] += 3;
  }
  return { runs: grouped, starts: Uint32Array.from(starts) };
}

export function largestArea({ areas }: Components): number {
  return areas.reduce((largest, area) => Math.max(largest, area), 0);
}

export function fillHoles(shape: Runs): Runs {
  const around = boxRuns(growBox(boundsOf(shape), 1));
  const outside = keepRegions(findComponents(subtract(around, shape), 4), (_, label) => label === 0);
  return subtract(around, outside);
}
