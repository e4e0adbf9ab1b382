import type { Parallel } from '../parallel';
import { seededRandom, shuffled } from '../statistics/random';
import { mean, range } from '../statistics/summary';
import { fitLearner, forestIn, probabilitiesOf, type Learner, type LearnerSettings } from './learners';
import { mostLikely, pickExamples, type Examples } from './matrix';
import { classifierFeatures, type Classifier, type Labelled, type Method } from './model';
import { correlations } from './projection';
import { fitForest, type TreeSettings } from './trees';
import { score, type Split } from './validation';

const LABEL_SHARES = [0.03, 0.1, 0.2, 0.4, 0.7, 1];
const DEPTHS = [1, 2, 3, 5, 8, 13, 20];
const TREE_COUNTS = [1, 2, 4, 8, 15, 30, 60, 100];
/** The curves show a trend, for which a few splits of a bounded size are enough. */
const MOST_SPLITS = 3;
const MOST_ROWS = 5000;
const MOST_CORRELATED = 30;

export type Curve = { x: number; accuracy: number }[];

export interface Diagnostics {
  learningCurve: Curve;
  byDepth: Curve;
  byTreeCount: Curve;
  /** The running share of the variance, for a model of pixels. */
  explained: number[];
  featureNames: string[];
  correlations: number[][];
  importances: number[];
}

export async function diagnose(
  labelled: Labelled,
  classifier: Classifier,
  { learner, seed }: Method,
  splits: Split[],
  parallel: Parallel,
): Promise<Diagnostics> {
  const examples = {
    features: classifierFeatures(classifier, labelled.subjects),
    classes: labelled.classes,
    classCount: labelled.classNames.length,
  };
  const random = seededRandom(seed);
  const trials = splits.slice(0, MOST_SPLITS).map(({ train, test }) => ({
    train: shuffled(train, random).slice(0, MOST_ROWS),
    test: pickExamples(examples, shuffled(test, random).slice(0, MOST_ROWS)),
  }));
  const accuracyOf = async (fitted: Learner, { features, classes, classCount }: Examples): Promise<number> =>
    score(classes, mostLikely(await probabilitiesOf(fitted, features, parallel)), classCount).accuracy;
  const averaged = async (settings: LearnerSettings, share = 1): Promise<number> => {
    const found = [];
    for (const { train, test } of trials)
      found.push(
        await accuracyOf(
          await fitLearner(
            pickExamples(examples, train.slice(0, Math.ceil(share * train.length))),
            settings,
            seed,
            parallel,
          ),
          test,
        ),
      );
    return mean(found);
  };

  const forest: { kind: 'trees' } & TreeSettings = {
    kind: 'trees',
    trees: 30,
    tried: learner.kind === 'trees' ? learner.tried : 'square-root',
  };
  const curves: Record<'learningCurve' | 'byDepth' | 'byTreeCount', Curve> = {
    learningCurve: [],
    byDepth: [],
    byTreeCount: [],
  };
  for (const share of LABEL_SHARES)
    curves.learningCurve.push({
      x: Math.ceil(share * mean(trials.map(({ train }) => train.length))),
      accuracy: await averaged(learner, share),
    });
  for (const maxDepth of DEPTHS)
    curves.byDepth.push({ x: maxDepth, accuracy: await averaged({ ...forest, maxDepth }) });
  for (const trees of TREE_COUNTS)
    curves.byTreeCount.push({ x: trees, accuracy: await averaged({ ...forest, trees }) });

  const shown = Math.min(MOST_CORRELATED, examples.features.columns);
  const explained = classifier.pca?.explained ?? [];
  let total = 0;
  return {
    ...curves,
    explained: explained.map((share) => (total += share)),
    featureNames: classifier.inputs.names,
    // Principal components are uncorrelated by construction.
    correlations: classifier.pca
      ? []
      : correlations(pickExamples(examples, trials[0].train).features)
          .slice(0, shown)
          .map((row) => range(shown).map((column) => row[column])),
    importances: (
      forestIn(classifier.learner) ?? (await fitForest(pickExamples(examples, trials[0].train), forest, seed, parallel))
    ).importances,
  };
}
