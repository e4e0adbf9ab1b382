// Replays the IN713C labels through the informative and the random queue, and counts the labels that each needs.
import { join } from 'node:path';
import { readCropFolder } from '../main/workers/sources';
import { chooseInputs, featuresOf } from '../native/learning/inputs';
import { shapeSubjects } from '../native/learning/subjects';
import { LEARNERS } from '../native/learning/learners';
import { mostInformative } from '../native/learning/live';
import { mostLikely, pickExamples, type Matrix } from '../native/learning/matrix';
import { classProbabilities, fitOnFeatures, indexClasses } from '../native/learning/model';
import { groupFolds } from '../native/learning/validation';
import { seededRandom, shuffled } from '../native/statistics/random';
import { mean } from '../native/statistics/summary';
import { serially } from '../native/thread-tasks';
import { share } from '../native/wording';

const LABELS_PER_ROUND = 10;
const MOST_LABELS = 800;

export async function replayLabels(): Promise<string[]> {
  if (!process.env.PORELENS_REAL_DATA) return ['Skipped: PORELENS_REAL_DATA is not set.'];
  const crops = await readCropFolder(join(process.env.PORELENS_REAL_DATA, 'labelled', 'in713c-crops'), () => undefined);
  const subjects = shapeSubjects(crops.measurements, null);
  const { classes, classNames } = indexClasses(crops.classes);
  const inputs = chooseInputs('shape', subjects);
  const examples = { features: featuresOf(inputs, subjects), classes, classCount: classNames.length };
  // Each fold by micrograph is one replay with a seed of its own, scored on the micrographs that it holds out.
  const folds = groupFolds(crops.groups ?? [], 5, 1);
  const learn = async (rows: number[], seed: number): Promise<{ probabilities: Matrix; accuracy: number }> => {
    const classifier = await fitOnFeatures(
      pickExamples(examples, rows),
      classNames,
      { inputs, learner: LEARNERS.committee, seed },
      serially,
    );
    const probabilities = await classProbabilities(classifier, examples.features, serially);
    const predicted = mostLikely(probabilities);
    return { probabilities, accuracy: mean(folds[seed].test.map((row) => Number(predicted[row] === classes[row]))) };
  };
  const full = mean(await Promise.all(folds.map(async ({ train }, seed) => (await learn(train, seed)).accuracy)));

  const lines = [`The full model scores ${share(full)}.`];
  for (const queue of ['informative', 'random']) {
    const replays = folds.map(({ train }, seed) => ({
      open: shuffled(train, seededRandom(seed)),
      taken: [] as number[],
      random: seededRandom(seed),
      probabilities: null as Matrix | null,
    }));
    const curve: number[] = [];
    // Three rounds in a row, so that one lucky round does not count.
    while (
      curve.length * LABELS_PER_ROUND < MOST_LABELS &&
      !(curve.length >= 3 && curve.slice(-3).every((accuracy) => accuracy >= full - 0.02))
    ) {
      const accuracies = replays.map(async (replay, seed) => {
        const next =
          queue === 'random'
            ? replay.open
            : mostInformative(examples.features, replay.probabilities, replay.open, 40, replay.random);
        replay.taken.push(...next.slice(0, LABELS_PER_ROUND));
        replay.open = replay.open.filter((row) => !replay.taken.includes(row));
        return Object.assign(replay, await learn(replay.taken, seed)).accuracy;
      });
      const found = [];
      for (const accuracy of accuracies) found.push(await accuracy);
      curve.push(mean(found));
    }
    lines.push(`The ${queue} queue stays within 2 points of it from ${(curve.length - 2) * LABELS_PER_ROUND} labels.`);
  }
  return lines;
}
