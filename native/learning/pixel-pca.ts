// Principal components of defect windows. A window is never drawn: multiplying by it takes only running sums, read at
// its steps.
import { WINDOW_PITCH, WINDOW_SIDE } from '../imaging/defect-window';
import { slices } from '../parallel';
import { floatsIn, integersIn, kernels, scratch } from '../simd/kernels';
import { normal, seededRandom } from '../statistics/random';
import { range, sum } from '../statistics/summary';
import { symmetricEigen } from './eigen';
import { newMatrix, type Matrix } from './matrix';
import type { Windows } from './windows';

export const PAPER_COMPONENTS = 250;
const CELLS = WINDOW_PITCH * WINDOW_SIDE;
const SPARE_DIRECTIONS = 14;
const POWER_ITERATIONS = 4;

export interface PixelPca {
  components: number;
  /** For each cell, each component's weight; rows are padded to a multiple of 4. */
  weights: Float32Array;
  /** The mean window's projection. */
  centre: number[];
  /** Each component's share of the variance. */
  explained: number[];
}

const padded = (count: number): number => 4 * Math.ceil(count / 4);

/** By randomised subspace iteration, as scikit-learn does at this size. */
export function fitPixelPca(windows: Windows, wanted: number, seed: number): PixelPca {
  const count = windows.starts.length - 1;
  const width = padded(Math.min(count, wanted + SPARE_DIRECTIONS));
  const memory = scratch({
    steps: windows.steps.byteLength,
    starts: windows.starts.byteLength,
    table: 4 * (CELLS + 1) * width,
    scores: 4 * count * width,
    basis: 4 * width * padded(count),
    small: 4 * width * width,
  });
  floatsIn(memory.steps).set(windows.steps);
  integersIn(memory.starts).set(windows.starts);
  const [table, scores, basis, small] = [memory.table, memory.scores, memory.basis, memory.small].map(floatsIn);
  const runs = [memory.steps.byteOffset, memory.starts.byteOffset, count];
  const secondRow = table.byteOffset + 4 * width;

  // The table's rows from the second on become windowsᵀ × scores.
  const toCells = (): void => {
    table.fill(0);
    kernels.scatterSteps(scores.byteOffset, width, ...runs, secondRow);
    kernels.accumulateRows(secondRow, width, CELLS, WINDOW_PITCH);
  };
  // Scores become windows × those rows, centred.
  const toScores = (): number[] => {
    for (let row = 0; row < WINDOW_SIDE; row++)
      table.fill(0, row * WINDOW_PITCH * width, (row * WINDOW_PITCH + 1) * width);
    kernels.accumulateRows(table.byteOffset, width, CELLS, WINDOW_PITCH);
    kernels.gatherSteps(table.byteOffset, width, ...runs, scores.byteOffset);
    return centreColumns(scores, width);
  };
  const orthonormalise = (): void => {
    transpose(scores, count, width, width, basis, padded(count));
    kernels.orthonormaliseRows(basis.byteOffset, padded(count), width);
    transpose(basis, width, count, padded(count), scores, width);
    centreColumns(scores, width);
  };

  const random = seededRandom(seed);
  for (let i = 0; i < scores.length; i++) scores[i] = normal(random);
  centreColumns(scores, width);
  for (let iteration = 0; iteration <= POWER_ITERATIONS; iteration++) {
    if (iteration > 0) orthonormalise();
    toCells();
    toScores();
  }
  // `basis` spans the leading directions, and `scores` is the Gram matrix times it.
  kernels.combineRows(basis.byteOffset, padded(count), 1, scores.byteOffset, width, width, count, small.byteOffset);
  const { values, vectors } = symmetricEigen(
    range(width).map((i) => range(width).map((j) => (small[i * width + j] + small[j * width + i]) / 2)),
  );
  const components = Math.max(1, Math.min(wanted, values.filter((value) => value > 1e-6 * values[0]).length));
  small.fill(0);
  for (let c = 0; c < components && values[c] > 0; c++)
    vectors[c].forEach((value, i) => (small[i * width + c] = value / Math.sqrt(values[c])));
  kernels.combineRows(basis.byteOffset, 1, padded(count), small.byteOffset, width, count, width, scores.byteOffset);
  centreColumns(scores, width);
  toCells();

  const weights = new Float32Array(CELLS * padded(components));
  for (let cell = 0; cell < CELLS; cell++)
    weights.set(table.subarray((cell + 1) * width, (cell + 1) * width + components), cell * padded(components));
  const total = totalScatter(windows) || 1;
  return {
    components,
    weights,
    centre: toScores().slice(0, components),
    explained: values.slice(0, components).map((value) => Math.max(0, value) / total),
  };
}

export function projectWindows({ components, weights, centre }: PixelPca, windows: Windows): Matrix {
  const count = windows.starts.length - 1;
  const width = padded(components);
  const batch = 1024;
  const memory = scratch({
    steps: windows.steps.byteLength,
    starts: windows.starts.byteLength,
    table: 4 * (CELLS + 1) * width,
    scores: 4 * batch * width,
  });
  floatsIn(memory.steps).set(windows.steps);
  integersIn(memory.starts).set(windows.starts);
  const [table, scores] = [memory.table, memory.scores].map(floatsIn);
  table.set(weights, width);
  kernels.accumulateRows(table.byteOffset, width, CELLS, WINDOW_PITCH);
  const result = newMatrix(count, components);
  for (const { from, to } of slices(count, batch)) {
    kernels.gatherSteps(
      table.byteOffset,
      width,
      memory.steps.byteOffset,
      memory.starts.byteOffset + 4 * from,
      to - from,
      scores.byteOffset,
    );
    for (let row = from; row < to; row++) {
      for (let c = 0; c < components; c++)
        result.data[row * components + c] = scores[(row - from) * width + c] - centre[c];
    }
  }
  return result;
}

function centreColumns(table: Float32Array, width: number): number[] {
  const means = new Float64Array(width);
  for (let at = 0; at < table.length; at += width) for (let c = 0; c < width; c++) means[c] += table[at + c];
  for (let c = 0; c < width; c++) means[c] *= width / table.length;
  for (let at = 0; at < table.length; at += width) for (let c = 0; c < width; c++) table[at + c] -= means[c];
  return [...means];
}

function transpose(
  from: Float32Array,
  rows: number,
  columns: number,
  fromPitch: number,
  to: Float32Array,
  toPitch: number,
): void {
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) to[column * toPitch + row] = from[row * fromPitch + column];
}

/** The summed squared distance of the windows from their mean. */
function totalScatter({ steps, starts }: Windows): number {
  const [totals, line] = [new Float64Array(CELLS), new Float64Array(CELLS)];
  let squares = 0;
  for (let window = 0; window < starts.length - 1; window++) {
    for (let i = starts[window]; i < starts[window + 1]; i += 2) line[steps[i]] = steps[i + 1];
    for (let cell = 0, grey = 0; cell < CELLS; cell++) {
      grey += line[cell];
      line[cell] = 0;
      totals[cell] += grey;
      squares += grey * grey;
    }
  }
  return squares - sum(totals.map((total) => (total * total) / (starts.length - 1)));
}
