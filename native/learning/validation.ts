import { wilsonInterval, type Interval } from '../statistics/intervals';
import { seededRandom, shuffled } from '../statistics/random';
import { mean, range, sum } from '../statistics/summary';

export interface Scores {
  count: number;
  accuracy: number;
  accuracyInterval: Interval;
  /** The mean recall of the classes that occur. */
  balancedAccuracy: number;
  /** Null for a class that never occurs, or is never predicted. */
  recall: (number | null)[];
  precision: (number | null)[];
  /** Rows are the true classes, and columns the predicted. */
  confusion: number[][];
}

export interface Split {
  train: number[];
  test: number[];
}

export function confusionMatrix(
  truth: ArrayLike<number>,
  predicted: ArrayLike<number>,
  classCount: number,
): number[][] {
  const confusion = range(classCount).map(() => new Array<number>(classCount).fill(0));
  for (let i = 0; i < truth.length; i++) confusion[truth[i]][predicted[i]]++;
  return confusion;
}

export function scoreConfusion(confusion: number[][]): Scores {
  const count = sum(confusion.map(sum));
  const accuracy = sum(confusion.map((row, c) => row[c])) / count;
  const share = (hits: number, total: number): number | null => (total > 0 ? hits / total : null);
  const recall = confusion.map((row, c) => share(row[c], sum(row)));
  return {
    count,
    accuracy,
    accuracyInterval: wilsonInterval(accuracy, count),
    balancedAccuracy: mean(recall.filter((value) => value !== null)),
    recall,
    precision: confusion.map((row, c) => share(row[c], sum(confusion.map((other) => other[c])))),
    confusion,
  };
}

export function score(truth: ArrayLike<number>, predicted: ArrayLike<number>, classCount: number): Scores {
  return scoreConfusion(confusionMatrix(truth, predicted, classCount));
}

/** Folds that keep each group whole. The largest groups go first, each to the fold with the fewest rows. */
export function groupFolds(groups: ArrayLike<string | number>, foldCount: number, seed: number): Split[] {
  const members = new Map<string | number, number[]>();
  for (let row = 0; row < groups.length; row++) {
    const rows = members.get(groups[row]);
    if (rows) rows.push(row);
    else members.set(groups[row], [row]);
  }
  const sizes = new Array<number>(Math.min(foldCount, members.size)).fill(0);
  const foldOf = new Int32Array(groups.length);
  for (const rows of shuffled(members.values(), seededRandom(seed)).sort((a, b) => b.length - a.length)) {
    const fold = sizes.indexOf(Math.min(...sizes));
    sizes[fold] += rows.length;
    for (const row of rows) foldOf[row] = fold;
  }
  return splitsOf(foldOf, sizes.length);
}

/** Folds of single rows, with each class dealt evenly. */
export function stratifiedFolds(classes: Uint8Array, foldCount: number, seed: number): Split[] {
  const folds = Math.min(foldCount, classes.length);
  const foldOf = new Int32Array(classes.length);
  byClass(classes, seed).forEach((row, place) => (foldOf[row] = place % folds));
  return splitsOf(foldOf, folds);
}

/** The micrograph paper's 70/30 split, with each class in the same proportion. */
export function holdOutSplit(classes: Uint8Array, seed: number): Split {
  const foldOf = new Int32Array(classes.length);
  byClass(classes, seed).forEach((row, place) => (foldOf[row] = Number((place * 3) % 10 >= 3)));
  return splitsOf(foldOf, 1)[0];
}

function byClass(classes: Uint8Array, seed: number): number[] {
  return shuffled(range(classes.length), seededRandom(seed)).sort((a, b) => classes[a] - classes[b]);
}

function splitsOf(foldOf: Int32Array, foldCount: number): Split[] {
  const rows = range(foldOf.length);
  return range(foldCount).map((fold) => ({
    train: rows.filter((row) => foldOf[row] !== fold),
    test: rows.filter((row) => foldOf[row] === fold),
  }));
}
