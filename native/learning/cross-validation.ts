import type { Parallel } from '../parallel';
import { pickSubjects } from './subjects';
import { mostLikely, newMatrix, rowOf, type Matrix } from './matrix';
import { classifierFeatures, classProbabilities, fitClassifier, type Labelled, type Method } from './model';
import { NO_CLASS } from './predictions';
import { score, type Scores, type Split } from './validation';

interface Validation {
  scores: Scores;
  /** Each row's class by the model that did not see it, or `NO_CLASS` for a row that no split tests. */
  predicted: Uint8Array;
  probabilities: Matrix;
}

function pickLabelled({ subjects, classNames, classes }: Labelled, rows: number[]): Labelled {
  return { subjects: pickSubjects(subjects, rows), classNames, classes: Uint8Array.from(rows, (row) => classes[row]) };
}

/** Everything is fitted afresh on each split's training rows, the principal components included. */
export async function crossValidate(
  labelled: Labelled,
  method: Method,
  splits: Split[],
  parallel: Parallel,
  onSplit?: () => void,
): Promise<Validation> {
  const { subjects, classes, classNames } = labelled;
  const predicted = new Uint8Array(subjects.count).fill(NO_CLASS);
  const probabilities = newMatrix(subjects.count, classNames.length);
  for (const { train, test } of splits) {
    const classifier = await fitClassifier(pickLabelled(labelled, train), method, parallel);
    const found = await classProbabilities(
      classifier,
      classifierFeatures(classifier, pickSubjects(subjects, test)),
      parallel,
    );
    mostLikely(found).forEach((best, i) => {
      predicted[test[i]] = best;
      rowOf(probabilities, test[i]).set(rowOf(found, i));
    });
    onSplit?.();
  }
  const tested = splits.flatMap(({ test }) => test);
  const scores = score(
    tested.map((row) => classes[row]),
    tested.map((row) => predicted[row]),
    classNames.length,
  );
  return { scores, predicted, probabilities };
}
