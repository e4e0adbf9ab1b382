// Tables of floats whose rows are `width` long, a multiple of 4.
import { laneSum, madd } from './lanes';

// @inline
function addScaled(target: usize, values: usize, bytes: usize, factor: f32): void {
  const scale = f32x4.splat(factor);
  for (let at: usize = 0; at < bytes; at += 16) v128.store(target + at, madd(scale, v128.load(values + at), v128.load(target + at)));
}

/** For each window, minus the sum of rise × table[cell] over its steps, which are (cell, rise) pairs of floats. */
export function gatherSteps(table: usize, width: i32, steps: usize, starts: usize, count: i32, out: usize): void {
  const bytes = <usize>(4 * width);
  for (let window: usize = 0; window < <usize>count; window++) {
    memory.fill(out + window * bytes, 0, bytes);
    for (let step = steps + 4 * load<usize>(starts + 4 * window); step < steps + 4 * load<usize>(starts + 4 * window, 4); step += 8) {
      addScaled(out + window * bytes, table + <usize>load<f32>(step) * bytes, bytes, -load<f32>(step, 4));
    }
  }
}

/** The other way: adds rise × each window's row to table[cell]. */
export function scatterSteps(rows: usize, width: i32, steps: usize, starts: usize, count: i32, table: usize): void {
  const bytes = <usize>(4 * width);
  for (let window: usize = 0; window < <usize>count; window++) {
    for (let step = steps + 4 * load<usize>(starts + 4 * window); step < steps + 4 * load<usize>(starts + 4 * window, 4); step += 8) {
      addScaled(table + <usize>load<f32>(step) * bytes, rows + window * bytes, bytes, load<f32>(step, 4));
    }
  }
}

/** Running sums down the table, in place, starting afresh every `period` rows. */
export function accumulateRows(table: usize, width: i32, count: i32, period: i32): void {
  const bytes = <usize>(4 * width);
  for (let row = 1; row < count; row++) {
    if (row % period != 0) addScaled(table + <usize>row * bytes, table + <usize>(row - 1) * bytes, bytes, 1);
  }
}

/** out[i] = Σ left[i × step + j × pitch] × right[j], for any product of two tables or their transposes. */
export function combineRows(left: usize, step: i32, pitch: i32, right: usize, width: i32, outputs: i32, terms: i32, out: usize): void {
  const bytes = <usize>(4 * width);
  for (let i = 0; i < outputs; i++) {
    const sum = out + <usize>i * bytes;
    memory.fill(sum, 0, bytes);
    for (let j = 0; j < terms; j++) addScaled(sum, right + <usize>j * bytes, bytes, load<f32>(left + <usize>(4 * (i * step + j * pitch))));
  }
}

/** Makes the rows orthonormal by Gram–Schmidt, twice over. A row that depends on the earlier ones becomes zero. */
export function orthonormaliseRows(rows: usize, width: i32, count: i32): void {
  const bytes = <usize>(4 * width);
  for (let row = rows; row < rows + <usize>count * bytes; row += bytes) {
    const before = product(row, row, bytes);
    for (let pass = 0; pass < 2; pass++) {
      for (let other = rows; other < row; other += bytes) addScaled(row, other, bytes, <f32>-product(row, other, bytes));
    }
    const after = product(row, row, bytes);
    const factor = f32x4.splat(after > 1e-11 * before ? <f32>(1 / sqrt(after)) : 0);
    for (let at = row; at < row + bytes; at += 16) v128.store(at, f32x4.mul(v128.load(at), factor));
  }
}

// @inline
function product(a: usize, b: usize, bytes: usize): f64 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sum = madd(v128.load(a + at), v128.load(b + at), sum);
  return laneSum(sum);
}
