import { concatenate, sharedFloats, slices, type Parallel } from '../parallel';
import { floatsIn, integersIn, kernels, scratch } from '../simd/kernels';
import { rowRange, type Matrix } from './matrix';

const LEAF = 32;
const SPREAD_SAMPLES = 24;
const ALL_EQUAL = -1;

/** A k-d tree in the kernel's layout. Empty slots lie at infinity. */
interface NeighbourIndex {
  count: number;
  columns: number;
  leaves: number;
  points: Float32Array;
  /** For each split, its axis, or `ALL_EQUAL` where every point below it is the same. */
  axes: Int32Array;
  /** For each split, the greatest value on its left and the least on its right. */
  cuts: Float32Array;
  /** The row that each slot holds. */
  rows: Int32Array;
}

/** `k` entries for each query, nearest first. */
interface Neighbours {
  k: number;
  rows: Int32Array;
  squaredDistances: Float32Array;
}

export function buildIndex({ data, rows: count, columns }: Matrix): NeighbourIndex {
  const leaves = 2 ** Math.max(0, Math.ceil(Math.log2(count / LEAF)));
  const index: NeighbourIndex = {
    count,
    columns,
    leaves,
    points: sharedFloats(leaves * LEAF * columns).fill(Infinity),
    axes: new Int32Array(new SharedArrayBuffer(4 * leaves)),
    cuts: sharedFloats(2 * leaves),
    rows: new Int32Array(new SharedArrayBuffer(4 * leaves * LEAF)),
  };
  const order = new Int32Array(count).map((_, row) => row);
  const keys = new Float32Array(count);

  const widestAxis = (from: number, to: number): number => {
    const step = Math.ceil((to - from) / SPREAD_SAMPLES);
    let [widest, widestSpread] = [0, -1];
    for (let axis = 0; axis < columns; axis++) {
      let [total, squares, samples] = [0, 0, 0];
      for (let i = from; i < to; i += step, samples++) {
        const value = data[order[i] * columns + axis];
        total += value;
        squares += value * value;
      }
      const spread = squares - (total * total) / samples;
      if (spread > widestSpread) [widest, widestSpread] = [axis, spread];
    }
    return widest;
  };

  const areEqual = (from: number, to: number): boolean => {
    for (let i = from + 1; i < to; i++)
      for (let axis = 0; axis < columns; axis++)
        if (data[order[i] * columns + axis] !== data[order[from] * columns + axis]) return false;
    return true;
  };

  const cut = (node: number, from: number, middle: number, to: number): void => {
    const axis = widestAxis(from, to);
    for (let i = from; i < to; i++) keys[i] = data[order[i] * columns + axis];
    selectNth(keys, order, from, to - 1, middle);
    let leftEnd = -Infinity;
    for (let i = from; i < middle; i++) if (keys[i] > leftEnd) leftEnd = keys[i];
    index.axes[node] = axis;
    index.cuts[2 * node] = leftEnd;
    index.cuts[2 * node + 1] = keys[middle];
  };

  const split = (node: number, from: number, to: number): void => {
    if (node >= leaves) {
      const firstSlot = (node - leaves) * LEAF;
      for (let i = from; i < to; i++) {
        index.rows[firstSlot + i - from] = order[i];
        for (let axis = 0; axis < columns; axis++)
          index.points[firstSlot * columns + axis * LEAF + i - from] = data[order[i] * columns + axis];
      }
      return;
    }
    const middle = (from + to) >> 1;
    if (index.axes[node >> 1] === ALL_EQUAL || areEqual(from, to)) index.axes[node] = ALL_EQUAL;
    else cut(node, from, middle, to);
    split(2 * node, from, middle);
    split(2 * node + 1, middle, to);
  };
  split(1, 0, count);
  return index;
}

/** Hoare's selection, which halves a run of equal keys instead of crawling through it. */
function selectNth(keys: Float32Array, order: Int32Array, low: number, high: number, nth: number): void {
  while (low < high) {
    const pivot = keys[nth];
    let i = low;
    let j = high;
    while (i <= j) {
      while (keys[i] < pivot) i++;
      while (keys[j] > pivot) j--;
      if (i > j) break;
      const key = keys[i];
      const row = order[i];
      keys[i] = keys[j];
      order[i++] = order[j];
      keys[j] = key;
      order[j--] = row;
    }
    if (j < nth) low = i;
    if (nth < i) high = j;
  }
}

export async function findNeighbours(
  index: NeighbourIndex,
  queries: Matrix,
  wanted: number,
  parallel: Parallel,
): Promise<Neighbours> {
  const k = Math.min(wanted, index.count);
  const pieces = slices(queries.rows, Math.max(2048, Math.ceil(queries.rows / 8)));
  const parts = await parallel(
    'searchIndex',
    pieces.map(({ from, to }) => ({ index, queries: rowRange(queries, from, to), k })),
  );
  return {
    k,
    rows: concatenate(
      Int32Array,
      parts.map((part) => part.rows),
    ),
    squaredDistances: concatenate(
      Float32Array,
      parts.map((part) => part.squaredDistances),
    ),
  };
}

export function searchIndex({ index, queries, k }: { index: NeighbourIndex; queries: Matrix; k: number }): Neighbours {
  const { points, axes, cuts, rows, work, distances, slots } = scratch({
    points: index.points.byteLength,
    axes: index.axes.byteLength,
    cuts: index.cuts.byteLength,
    rows: queries.data.byteLength,
    work: 4 * (index.columns + LEAF),
    distances: 4 * k * queries.rows,
    slots: 4 * k * queries.rows,
  });
  floatsIn(points).set(index.points);
  integersIn(axes).set(index.axes);
  floatsIn(cuts).set(index.cuts);
  floatsIn(rows).set(queries.data);
  // prettier-ignore
  kernels.nearestSlots(points.byteOffset, axes.byteOffset, cuts.byteOffset, index.leaves, index.columns, rows.byteOffset, queries.rows, k, work.byteOffset, distances.byteOffset, slots.byteOffset);
  return { k, rows: integersIn(slots).map((slot) => index.rows[slot]), squaredDistances: floatsIn(distances).slice() };
}
