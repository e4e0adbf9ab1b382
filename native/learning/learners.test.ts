import { expect, test } from 'vitest';
import { normal, seededRandom } from '../statistics/random';
import { range } from '../statistics/summary';
import { serially } from '../thread-tasks';
import { symmetricEigen } from './eigen';
import reference from './fixtures/scikit-learn.json';
import { fitLearner, LEARNERS, probabilitiesOf } from './learners';
import { fromColumns, mostLikely, pickExamples, rowOf, squaredDistance } from './matrix';
import { buildIndex, findNeighbours } from './neighbour-index';
import { fitPixelPca, projectWindows } from './pixel-pca';
import { packWindows } from './windows';
import { groupFolds, holdOutSplit, score } from './validation';

const { features, classes, trainingRows, accuracy } = reference.learning;
const all = {
  features: fromColumns(range(4).map((column) => features.map((row) => row[column]))),
  classes: Uint8Array.from(classes),
  classCount: 2,
};
const training = pickExamples(all, range(trainingRows));
const held = pickExamples(all, range(classes.length).slice(trainingRows));

test.each(Object.keys(accuracy))('%s is within a point of scikit-learn, or better', async (name) => {
  const learner = await fitLearner(training, LEARNERS[name], 1, serially);
  const predicted = mostLikely(await probabilitiesOf(learner, held.features, serially));
  expect(score(held.classes, predicted, 2).accuracy).toBeGreaterThanOrEqual(accuracy[name] - 0.01);
});

test('a tree splits halfway between the classes', async () => {
  const examples = {
    features: fromColumns([range(200).map((i) => (i < 100 ? 1 : 3)), range(200).map(() => 5)]),
    classes: Uint8Array.from(range(200), (i) => Number(i >= 100)),
    classCount: 2,
  };
  const forest = await fitLearner(examples, LEARNERS.forest, 1, serially);
  expect(
    [
      ...(
        await probabilitiesOf(
          forest,
          fromColumns([
            [1.99, 2.01],
            [0, 0],
          ]),
          serially,
        )
      ).data,
    ].map(Math.round),
  ).toEqual([1, 0, 0, 1]);
  expect(forest.importances).toEqual([1, 0]);
});

test.each([1, 5, 33, 3000])('the index finds the true neighbours among %i rows, many of them equal', async (count) => {
  const random = seededRandom(count);
  const points = fromColumns(range(5).map(() => range(count).map((i) => (i % 3 === 0 ? 1 : normal(random)))));
  const queries = fromColumns(range(5).map(() => range(40).map((i) => (i === 0 ? 1 : normal(random)))));
  const { k, rows } = await findNeighbours(buildIndex(points), queries, 10, serially);
  for (let query = 0; query < 40; query++) {
    const distanceTo = (row) => squaredDistance(rowOf(points, row), rowOf(queries, query));
    const found = [...rows.subarray(query * k, (query + 1) * k)];
    expect(new Set(found).size).toBe(k);
    expect(found.map(distanceTo)).toEqual(
      range(count)
        .map(distanceTo)
        .sort((a, b) => a - b)
        .slice(0, k),
    );
  }
});

test('principal components equal scikit-learn’s, up to their sign', () => {
  const windows = packWindows(
    reference.pca.windows.map((runs) =>
      range(runs.length / 3).flatMap((i) => [
        101 * runs[3 * i] + runs[3 * i + 1],
        1,
        101 * runs[3 * i] + runs[3 * i + 2],
        -1,
      ]),
    ),
  );
  const pca = fitPixelPca(windows, 12, 1);
  pca.explained.forEach((share, c) => expect(share).toBeCloseTo(reference.pca.explained[c], 4));
  const scores = projectWindows(pca, windows);
  reference.pca.scores.forEach((row, i) =>
    row.forEach((value, c) => expect(Math.abs(rowOf(scores, i)[c])).toBeCloseTo(Math.abs(value), 2)),
  );
});

test('eigenvectors satisfy their equation', () => {
  const matrix = range(9).map((i) => range(9).map((j) => Math.cos(i * j) + Number(i === j)));
  const { values, vectors } = symmetricEigen(matrix);
  vectors.forEach((vector, k) =>
    matrix.forEach((row, i) =>
      expect(row.reduce((total, value, j) => total + value * vector[j], 0)).toBeCloseTo(values[k] * vector[i], 10),
    ),
  );
});

test('folds keep groups whole and test each row once', () => {
  const groups = range(500).map((i) => `g${(i * i) % 23}`);
  const folds = groupFolds(groups, 5, 1);
  expect(folds.flatMap(({ test: rows }) => rows).sort((a, b) => a - b)).toEqual(range(500));
  for (const { train, test: rows } of folds)
    expect(train.filter((row) => rows.some((other) => groups[other] === groups[row]))).toEqual([]);
  expect(holdOutSplit(new Uint8Array(1200), 1).test).toHaveLength(360);
});
