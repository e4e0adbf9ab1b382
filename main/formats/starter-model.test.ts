import { expect, test } from 'vitest';
import { findComponents, largestArea, packShapes, shapeAt, splitRegions } from '../../native/imaging/components';
import { measureShapes } from '../../native/imaging/measure-shapes';
import { polygonRuns } from '../../native/imaging/rasterise';
import { disc } from '../../native/imaging/testing';
import { BUILT_IN_CLASSES } from '../../native/learning/classes';
import { crossValidate } from '../../native/learning/cross-validation';
import { shapeSubjects } from '../../native/learning/subjects';
import { classify, indexClasses } from '../../native/learning/model';
import { FLAGS } from '../../native/learning/predictions';
import { groupFolds } from '../../native/learning/validation';
import { placeOutline, simulatedOutline } from '../../native/simulation/shapes';
import { seededRandom } from '../../native/statistics/random';
import { mean, range } from '../../native/statistics/summary';
import { serially } from '../../native/thread-tasks';
import { real, REAL_DATA } from '../testing';
import { readFeatureTable } from './feature-table';
import { modelToText, parseModel } from './model-file';
import { starterModel } from './starter-model';

const { card, classifier } = starterModel();
const classified = async (shapes, umPerPx) =>
  classify(classifier, shapeSubjects(await measureShapes(packShapes(shapes), 1, serially), umPerPx), serially);

test('the starter keeps at least 95% of its classes from 0.2 to 3 µm/px', async () => {
  const random = seededRandom(1);
  // Scaled up and down, so that many lie near the borders between the classes.
  const outlines = range(600).map((i) => {
    const size = 0.6 + random();
    return simulatedOutline(BUILT_IN_CLASSES[i % 3], random).map(([x, y]) => [size * x, size * y]);
  });
  const classesAt = async (umPerPx) => {
    const shapes = outlines.map((outline) => {
      const pieces = findComponents(polygonRuns(placeOutline(outline, [2000.5, 2000.5], umPerPx)));
      return shapeAt(
        splitRegions(pieces, (areaPx) => areaPx === largestArea(pieces)),
        0,
      );
    });
    return (await classified(shapes, umPerPx)).classes;
  };
  const reference = await classesAt(0.55812);
  expect(new Set(reference).size).toBe(3);
  for (const umPerPx of [0.2, 1, 2, 3]) {
    const kept = mean((await classesAt(umPerPx)).map((found, i) => Number(found === reference[i])));
    console.info(`${umPerPx} µm/px keeps ${(100 * kept).toFixed(1)}%`);
    expect(kept).toBeGreaterThanOrEqual(0.95);
  }
});

test('the starter flags specks and giants', async () => {
  expect([...(await classified([disc(1), disc(25), disc(250)], 1)).flags].map((flag) => FLAGS[flag])).toEqual([
    'too small to have a shape',
    null,
    'unlike the training data',
  ]);
});

test.skipIf(!REAL_DATA)(
  'the starter’s method scores at least 97.5% in folds by specimen, as its card says',
  async () => {
    const { subjects, classes, groups } = await readFeatureTable(real('labelled', 'ti64-features.csv'));
    const method = {
      inputs: classifier.inputs,
      learner: { kind: 'trees', trees: classifier.learner.trees.length, tried: 'square-root', smallestLeaf: 3 },
      seed: card.seed,
    };
    const runs = await Promise.all(
      range(5).map((draw) =>
        crossValidate({ subjects, ...indexClasses(classes) }, method, groupFolds(groups, 5, 1 + draw), serially),
      ),
    );
    expect(mean(runs.map(({ scores }) => scores.accuracy))).toBeCloseTo(card.validation.accuracy, 6);
    expect(card.validation.accuracy).toBeGreaterThanOrEqual(0.975);
  },
);

test('a damaged model file is refused, even with a fitting checksum', () => {
  const text = modelToText({ card, classifier });
  expect(parseModel(text, 'm.json').classifier).toEqual(classifier);
  const [tree] = classifier.learner.trees;
  const looping = {
    ...classifier,
    learner: { ...classifier.learner, trees: [{ ...tree, children: tree.children.map(() => 0) }] },
  };
  for (const damaged of [
    '',
    '{}',
    text.slice(0, -99),
    text.replace('"thresholds":"', '"thresholds":"A'),
    modelToText({ card, classifier: looping }),
  ]) {
    expect(() => parseModel(damaged, 'm.json')).toThrow('m.json is damaged');
  }
  expect(() => parseModel(text.replace('"version": 1', '"version": 2'), 'm.json')).toThrow('newer PoreLens');
});
