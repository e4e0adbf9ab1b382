import type { Box } from './image';

/** A set of pixels as (y, start, end) triples, sorted by y and then start. Runs in a row never touch. */
export type Runs = Int32Array;

export const NO_RUNS: Runs = new Int32Array(0);

export class RunWriter {
  private data: Int32Array;
  private length = 0;

  constructor(expectedLength = 12) {
    this.data = new Int32Array(expectedLength);
  }

  /** Runs must arrive in order of their starts. One that touches the last is merged with it. */
  add(y: number, start: number, end: number): void {
    if (end <= start) return;
    const at = this.length;
    if (at > 0 && this.data[at - 3] === y && this.data[at - 1] >= start) {
      if (end > this.data[at - 1]) this.data[at - 1] = end;
      return;
    }
    this.reserve(3);
    this.data[at] = y;
    this.data[at + 1] = start;
    this.data[at + 2] = end;
    this.length += 3;
  }

  append(runs: Runs): void {
    this.reserve(runs.length);
    this.data.set(runs, this.length);
    this.length += runs.length;
  }

  finish(): Runs {
    return this.data.subarray(0, this.length);
  }

  private reserve(extra: number): void {
    if (this.length + extra <= this.data.length) return;
    const larger = new Int32Array(2 * (this.length + extra));
    larger.set(this.data);
    this.data = larger;
  }
}

export function areaOf(runs: Runs): number {
  let area = 0;
  for (let i = 0; i < runs.length; i += 3) area += runs[i + 2] - runs[i + 1];
  return area;
}

export function boundsOf(runs: Runs): Box {
  if (runs.length === 0) return { left: 0, top: 0, right: 0, bottom: 0 };
  let left = runs[1];
  let right = runs[2];
  for (let i = 3; i < runs.length; i += 3) {
    if (runs[i + 1] < left) left = runs[i + 1];
    if (runs[i + 2] > right) right = runs[i + 2];
  }
  return { left, top: runs[0], right, bottom: runs[runs.length - 3] + 1 };
}

/** The offset of the first run that holds pixel (x, y) or comes after it. */
export function seek(runs: Runs, x: number, y: number): number {
  let low = 0;
  let high = runs.length / 3;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const row = runs[3 * middle];
    if (row < y || (row === y && runs[3 * middle + 2] <= x)) low = middle + 1;
    else high = middle;
  }
  return 3 * low;
}

export function contains(runs: Runs, x: number, y: number): boolean {
  const at = seek(runs, x, y);
  return at < runs.length && runs[at] === y && runs[at + 1] <= x;
}

/** The runs in rows `top` to `bottom`, without copying. */
export function rowsOf(runs: Runs, top: number, bottom: number): Runs {
  return runs.subarray(seek(runs, -(2 ** 30), top), seek(runs, -(2 ** 30), bottom));
}

export function union(a: Runs, b: Runs): Runs {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const out = new RunWriter(a.length + b.length);
  let i = 0;
  let j = 0;
  while (i < a.length || j < b.length) {
    if (j >= b.length || (i < a.length && (a[i] < b[j] || (a[i] === b[j] && a[i + 1] <= b[j + 1])))) {
      out.add(a[i], a[i + 1], a[i + 2]);
      i += 3;
    } else {
      out.add(b[j], b[j + 1], b[j + 2]);
      j += 3;
    }
  }
  return out.finish();
}

/** Merges in pairs, so that many sets cost n log n. */
export function unionAll(sets: Runs[]): Runs {
  if (sets.length <= 1) return sets[0] ?? NO_RUNS;
  const half = sets.length >> 1;
  return union(unionAll(sets.slice(0, half)), unionAll(sets.slice(half)));
}

/** Whether `box` is a rectangle that holds all of `runs`, as the picture and the examined region mostly are. */
function encloses(box: Runs, runs: Runs): boolean {
  for (let i = 3; i < box.length; i += 3)
    if (box[i] !== box[i - 3] + 1 || box[i + 1] !== box[1] || box[i + 2] !== box[2]) return false;
  const { left, top, right, bottom } = boundsOf(runs);
  return left >= box[1] && right <= box[2] && top >= box[0] && bottom <= box[0] + box.length / 3;
}

export function intersect(a: Runs, b: Runs): Runs {
  if (a.length > b.length && encloses(b, a)) return a;
  const out = new RunWriter(a.length + b.length);
  let i = 0;
  let j = 0;
  while (i < a.length && j < b.length) {
    if (a[i] === b[j]) out.add(a[i], Math.max(a[i + 1], b[j + 1]), Math.min(a[i + 2], b[j + 2]));
    if (a[i] < b[j] || (a[i] === b[j] && a[i + 2] < b[j + 2])) i += 3;
    else j += 3;
  }
  return out.finish();
}

export function subtract(a: Runs, b: Runs): Runs {
  if (b.length === 0) return a;
  const out = new RunWriter(a.length + b.length);
  let j = 0;
  for (let i = 0; i < a.length; i += 3) {
    const y = a[i];
    let start = a[i + 1];
    while (j < b.length && (b[j] < y || (b[j] === y && b[j + 2] <= start))) j += 3;
    for (let k = j; k < b.length && b[k] === y && b[k + 1] < a[i + 2]; k += 3) {
      out.add(y, start, b[k + 1]);
      start = b[k + 2];
    }
    out.add(y, start, a[i + 2]);
  }
  return out.finish();
}

/** The count of pixels that a set shares with itself moved by (byX, byY), for byY ≥ 0. */
export function selfOverlap(runs: Runs, byX: number, byY: number): number {
  let shared = 0;
  for (let i = 0, j = 0; i < runs.length && j < runs.length;) {
    const movedY = runs[j] + byY;
    const movedEnd = runs[j + 2] + byX;
    if (runs[i] === movedY)
      shared += Math.max(0, Math.min(runs[i + 2], movedEnd) - Math.max(runs[i + 1], runs[j + 1] + byX));
    if (runs[i] < movedY || (runs[i] === movedY && runs[i + 2] < movedEnd)) i += 3;
    else j += 3;
  }
  return shared;
}

export function translate(runs: Runs, byX: number, byY: number): Runs {
  const moved = new Int32Array(runs.length);
  for (let i = 0; i < runs.length; i += 3) {
    moved[i] = runs[i] + byY;
    moved[i + 1] = runs[i + 1] + byX;
    moved[i + 2] = runs[i + 2] + byX;
  }
  return moved;
}

/** The same shape on a grid with `factorX` and `factorY` times as many pixels, sampled at their centres. */
export function rescale(runs: Runs, factorX: number, factorY: number): Runs {
  const out = new RunWriter(runs.length);
  const { top, bottom } = boundsOf(runs);
  for (let y = Math.floor(top * factorY); y < bottom * factorY; y++) {
    const sourceY = Math.floor((y + 0.5) / factorY);
    const row = rowsOf(runs, sourceY, sourceY + 1);
    for (let i = 0; i < row.length; i += 3)
      out.add(y, Math.round(row[i + 1] * factorX), Math.round(row[i + 2] * factorX));
  }
  return out.finish();
}
