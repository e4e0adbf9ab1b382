import { InputError } from '../input-error';
import type { Parallel } from '../parallel';
import { range } from '../statistics/summary';
import { balance, type Balancing } from './balancing';
import { MOST_CLASSES } from './classes';
import { checkScale, featuresOf, type Inputs } from './inputs';
import type { Subjects } from './subjects';
import { fitLearner, probabilitiesOf, type Learner, type LearnerSettings } from './learners';
import { countClasses, mostLikely, reweigh, type Examples, type Matrix } from './matrix';
import { fitPixelPca, PAPER_COMPONENTS, projectWindows, type PixelPca } from './pixel-pca';
import { FEWEST_SHAPE_PX, type Predictions } from './predictions';

/** A defect is unfamiliar when a feature lies beyond its class's training range by this share of the whole range. */
const UNFAMILIAR_BEYOND = 0.05;
/** A committee's rare classes are lifted by their share to this power, which buys recall at no cost in accuracy. */
const RARE_CLASS_LIFT = 0.15;

/** Everything that turns a defect into a class. */
export interface Classifier {
  classes: string[];
  inputs: Inputs;
  pca?: PixelPca;
  learner: Learner;
  /** Multiplies each class's probability. */
  classWeights: number[];
  /** For each class, the least and the greatest training value of each feature. */
  ranges: { low: number[]; high: number[] }[];
}

export interface Labelled {
  subjects: Subjects;
  classNames: string[];
  classes: Uint8Array;
}

export interface Method {
  inputs: Inputs;
  learner: LearnerSettings;
  balancing?: Balancing;
  seed: number;
}

export function indexClasses(names: string[]): Pick<Labelled, 'classNames' | 'classes'> {
  const classNames = [...new Set(names)].sort();
  if (classNames.length > MOST_CLASSES) {
    throw new InputError(
      `There are ${classNames.length} classes, and the limit is ${MOST_CLASSES}. Check that the class column holds classes.`,
    );
  }
  const indices = new Map(classNames.map((name, index) => [name, index]));
  return { classNames, classes: new Uint8Array(names.map((name) => indices.get(name) ?? 0)) };
}

export function classifierFeatures({ inputs, pca }: Pick<Classifier, 'inputs' | 'pca'>, subjects: Subjects): Matrix {
  if (!pca) return featuresOf(inputs, subjects);
  if (!subjects.windows)
    throw new InputError('This model needs the pixels of the defects, which a table does not have. Give it crops.');
  checkScale(inputs, subjects);
  return projectWindows(pca, subjects.windows);
}

export async function fitClassifier(
  { subjects, classNames, classes }: Labelled,
  method: Method,
  parallel: Parallel,
): Promise<Classifier> {
  const { inputs, seed } = method;
  const pca =
    inputs.kind === 'pixels-pca' && subjects.windows
      ? fitPixelPca(subjects.windows, PAPER_COMPONENTS, seed)
      : undefined;
  const features = classifierFeatures({ inputs, pca }, subjects);
  const classifier = await fitOnFeatures(
    { features, classes, classCount: classNames.length },
    classNames,
    method,
    parallel,
  );
  return pca
    ? { ...classifier, pca, inputs: { ...inputs, names: range(pca.components).map((i) => `Component ${i + 1}`) } }
    : classifier;
}

export async function fitOnFeatures(
  examples: Examples,
  classNames: string[],
  { inputs, learner, balancing, seed }: Method,
  parallel: Parallel,
): Promise<Classifier> {
  const { features, classes, classCount } = examples;
  const learnedFrom = balancing ? await balance(examples, balancing, seed, parallel) : examples;
  return {
    classes: classNames,
    inputs,
    learner: await fitLearner(learnedFrom, learner, seed, parallel),
    classWeights: countClasses(learnedFrom.classes, classCount).map((count) =>
      count === 0 ? 0 : learner.kind === 'committee' ? count ** -RARE_CLASS_LIFT : 1,
    ),
    ranges: classRanges(features, classes, classCount),
  };
}

function classRanges({ data, columns }: Matrix, classes: Uint8Array, classCount: number): Classifier['ranges'] {
  const ranges = range(classCount).map(() => ({
    low: new Array<number>(columns).fill(Infinity),
    high: new Array<number>(columns).fill(-Infinity),
  }));
  for (let row = 0; row < classes.length; row++) {
    const { low, high } = ranges[classes[row]];
    for (let f = 0; f < columns; f++) {
      low[f] = Math.min(low[f], data[row * columns + f]);
      high[f] = Math.max(high[f], data[row * columns + f]);
    }
  }
  return ranges;
}

export async function classProbabilities(
  classifier: Classifier,
  features: Matrix,
  parallel: Parallel,
): Promise<Matrix> {
  return reweigh(await probabilitiesOf(classifier.learner, features, parallel), classifier.classWeights);
}

export async function classify(classifier: Classifier, subjects: Subjects, parallel: Parallel): Promise<Predictions> {
  const features = classifierFeatures(classifier, subjects);
  return predictionsFrom(classifier, subjects, features, await classProbabilities(classifier, features, parallel));
}

/** How far outside its class's training range each row lies, as a share of the whole range. */
export function noveltyOf({ ranges }: Classifier, { rows, columns, data }: Matrix, classes: Uint8Array): Float32Array {
  const extents = range(columns).map(
    (f) => Math.max(...ranges.map(({ high }) => high[f])) - Math.min(...ranges.map(({ low }) => low[f])) || 1,
  );
  const novelty = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const { low, high } = ranges[classes[row]];
    for (let f = 0; f < columns; f++) {
      const value = data[row * columns + f];
      const beyond = Math.max(low[f] - value, value - high[f]) / extents[f];
      if (beyond > novelty[row]) novelty[row] = beyond;
    }
  }
  return novelty;
}

export function predictionsFrom(
  classifier: Classifier,
  subjects: Subjects,
  features: Matrix,
  probabilities: Matrix,
): Predictions {
  const classes = mostLikely(probabilities);
  const novelty = noveltyOf(classifier, features, classes);
  const areasPx = subjects.areShapes ? subjects.columns.areaPx : undefined;
  return {
    classes,
    confidences: novelty.map((_, row) => probabilities.data[row * probabilities.columns + classes[row]]),
    novelty,
    flags: classes.map((_, row) =>
      areasPx && areasPx[row] < FEWEST_SHAPE_PX ? 1 : novelty[row] > UNFAMILIAR_BEYOND ? 2 : 0,
    ),
  };
}
