import { expect, test } from 'vitest';
import { range } from '../statistics/summary';
import { dbscan, kMeans, matchClusters } from './clustering';
import reference from './fixtures/scikit-learn.json';
import { blend } from './live';
import { fromColumns, mostLikely } from './matrix';

const { points, kMeans: expected, inertia, dbscan: expectedDense } = reference.clusters;
const matrix = fromColumns(range(3).map((column) => points.map((point) => point[column])));

test('k-means finds scikit-learn’s clusters', () => {
  const found = kMeans(matrix, 3, 1);
  const matches = matchClusters(found.clusters, Uint8Array.from(expected), 3);
  expect([...found.clusters].map((cluster) => matches[cluster])).toEqual(expected);
  expect(found.inertia).toBeCloseTo(inertia, 2);
});

test('DBSCAN finds scikit-learn’s clusters and outliers', () => {
  expect(expectedDense).toContain(-1);
  expect([...dbscan(matrix, 0.6, 5)]).toEqual(expectedDense);
});

test('a few labels cannot spoil the base model, and many corrections overrule it', () => {
  const base = fromColumns([
    range(20).map((row) => (row < 10 ? 0.95 : 0.05)),
    range(20).map((row) => (row < 10 ? 0.05 : 0.95)),
  ]);
  const allFirst = fromColumns([range(20).map(() => 1), range(20).map(() => 0)]);
  expect(mostLikely(blend(base, allFirst, [0, 1, 2, 10], [0, 0, 0, 0]))).toEqual(mostLikely(base));
  expect([...mostLikely(blend(base, allFirst, [10, 11, 12, 13], [0, 0, 0, 0]))]).toEqual(range(20).map(() => 0));
});
