import { range } from '../statistics/summary';
import { symmetricEigen } from './eigen';
import { newMatrix, rowOf, type Matrix } from './matrix';
import { applyScaling, standardScaling } from './scaling';

/** Pearson's correlation of every pair of columns. A constant column has 0 throughout. */
export function correlations(features: Matrix): number[][] {
  const standard = applyScaling(features, standardScaling(features));
  const sums = range(features.columns).map(() => new Array<number>(features.columns).fill(0));
  for (let row = 0; row < features.rows; row++) {
    const values = rowOf(standard, row);
    for (let i = 0; i < values.length; i++)
      for (let j = 0; j < values.length; j++) sums[i][j] += (values[i] * values[j]) / features.rows;
  }
  return sums;
}

/** The rows on the first two principal components of their standardised columns. */
export function flatten(features: Matrix): Matrix {
  const { vectors } = symmetricEigen(correlations(features));
  const standard = applyScaling(features, standardScaling(features));
  const flat = newMatrix(features.rows, 2);
  for (let i = 0; i < flat.data.length; i++)
    flat.data[i] = rowOf(standard, i >> 1).reduce(
      (total, value, column) => total + value * (vectors.at(i & 1)?.[column] ?? 0),
      0,
    );
  return flat;
}
