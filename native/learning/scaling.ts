import { columnOf, newMatrix, type Matrix } from './matrix';

/** Each column becomes (value − centre) / spread. */
export interface Scaling {
  centres: number[];
  spreads: number[];
}

/** Mean 0 and standard deviation 1. A constant column becomes 0. */
export function standardScaling(features: Matrix): Scaling {
  const scaling: Scaling = { centres: [], spreads: [] };
  for (let column = 0; column < features.columns; column++) {
    const values = columnOf(features, column);
    let [total, squares] = [0, 0];
    for (let i = 0; i < values.length; i++) total += values[i];
    const centre = total / values.length;
    for (let i = 0; i < values.length; i++) squares += (values[i] - centre) * (values[i] - centre);
    scaling.centres.push(centre);
    scaling.spreads.push(Math.sqrt(squares / values.length) || 1);
  }
  return scaling;
}

/** From 0 to 1, as the micrograph paper scales its features. */
export function unitScaling(features: Matrix): Scaling {
  const sorted = Array.from({ length: features.columns }, (_, column) => columnOf(features, column).sort());
  return {
    centres: sorted.map((values) => values[0]),
    spreads: sorted.map((values) => values[values.length - 1] - values[0] || 1),
  };
}

export function applyScaling({ data, rows, columns }: Matrix, { centres, spreads }: Scaling): Matrix {
  const result = newMatrix(rows, columns);
  for (let at = 0; at < data.length; at += columns) {
    for (let column = 0; column < columns; column++)
      result.data[at + column] = (data[at + column] - centres[column]) / spreads[column];
  }
  return result;
}
