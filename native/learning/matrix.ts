import { sharedFloats } from '../parallel';

/** One row an example and one column a feature, row by row, in shared memory. */
export interface Matrix {
  rows: number;
  columns: number;
  data: Float32Array;
}

/** Rows with their classes, as indices into a list of `classCount` names. */
export interface Examples {
  features: Matrix;
  classes: Uint8Array;
  classCount: number;
}

export function newMatrix(rows: number, columns: number): Matrix {
  return { rows, columns, data: sharedFloats(rows * columns) };
}

export function fromColumns(columns: ArrayLike<number>[]): Matrix {
  const matrix = newMatrix(columns[0].length, columns.length);
  columns.forEach((values, column) => {
    for (let row = 0; row < matrix.rows; row++) matrix.data[row * matrix.columns + column] = values[row];
  });
  return matrix;
}

export function rowOf({ data, columns }: Matrix, row: number): Float32Array {
  return data.subarray(row * columns, (row + 1) * columns);
}

export function columnOf({ data, rows, columns }: Matrix, column: number): Float32Array {
  const values = new Float32Array(rows);
  for (let row = 0; row < rows; row++) values[row] = data[row * columns + column];
  return values;
}

export function rowRange({ data, columns }: Matrix, from: number, to: number): Matrix {
  return { rows: to - from, columns, data: data.subarray(from * columns, to * columns) };
}

export function pickRows({ data, columns }: Matrix, rows: ArrayLike<number>): Matrix {
  const picked = newMatrix(rows.length, columns);
  for (let i = 0; i < rows.length; i++) {
    for (let column = 0; column < columns; column++)
      picked.data[i * columns + column] = data[rows[i] * columns + column];
  }
  return picked;
}

export function stackRows(parts: Matrix[], columns: number): Matrix {
  const whole = newMatrix(
    parts.reduce((total, { rows }) => total + rows, 0),
    columns,
  );
  let at = 0;
  for (const { data } of parts) {
    whole.data.set(data, at);
    at += data.length;
  }
  return whole;
}

export function pickExamples({ features, classes, classCount }: Examples, rows: ArrayLike<number>): Examples {
  const picked = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = classes[rows[i]];
  return { features: pickRows(features, rows), classes: picked, classCount };
}

/** The column of the largest value in each row. */
export function mostLikely({ data, rows, columns }: Matrix): Uint8Array {
  const best = new Uint8Array(rows);
  for (let row = 0, at = 0; row < rows; row++, at += columns) {
    for (let column = 1; column < columns; column++) if (data[at + column] > data[at + best[row]]) best[row] = column;
  }
  return best;
}

/** Multiplies each class's probability by its factor and brings each row back to a sum of 1, in place. */
export function reweigh(probabilities: Matrix, factors: ArrayLike<number>): Matrix {
  const { data, columns } = probabilities;
  for (let at = 0; at < data.length; at += columns) {
    let total = 0;
    for (let column = 0; column < columns; column++) total += data[at + column] *= factors[column];
    for (let column = 0; column < columns; column++)
      data[at + column] = total > 0 ? data[at + column] / total : 1 / columns;
  }
  return probabilities;
}

export function countClasses(classes: Uint8Array, classCount: number): number[] {
  const counts = new Array<number>(classCount).fill(0);
  for (let i = 0; i < classes.length; i++) counts[classes[i]]++;
  return counts;
}

export function squaredDistance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] - b[i]) * (a[i] - b[i]);
  return total;
}
