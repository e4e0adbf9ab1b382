// Learning while people label: the blend with the active model, and the order in which to ask.
import type { Parallel } from '../parallel';
import { sortedOrder } from '../statistics/order';
import type { Random } from '../statistics/random';
import { range } from '../statistics/summary';
import { spreadOut } from './clustering';
import { fitLearner, probabilitiesOf } from './learners';
import { mostLikely, newMatrix, pickExamples, pickRows, type Examples, type Matrix } from './matrix';
import { applyScaling, standardScaling } from './scaling';
import { stratifiedFolds } from './validation';

/** This many corrections of one of the base model's classes give the new labels half the say over it. */
const CORRECTIONS_FOR_HALF = 2.5;
const CANDIDATES_PER_PICK = 4;

/**
 * Mixes a base model's probabilities with those learned from the labels, over the same list of classes. The labels get
 * a say in one of the base's classes only as far as they contradict it there, so labels that agree with the base, or
 * that have not reached a class yet, cannot make it worse. A row of zeros is one that the base cannot judge.
 */
export function blend(base: Matrix, learned: Matrix, labelledRows: number[], labels: ArrayLike<number>): Matrix {
  const { rows, columns } = base;
  const corrections = new Array<number>(columns).fill(0);
  mostLikely(pickRows(base, labelledRows)).forEach((said, i) => {
    if (said !== labels[i]) corrections[said] += base.data[labelledRows[i] * columns + said];
  });
  const kept = corrections.map((count) => CORRECTIONS_FOR_HALF / (count + CORRECTIONS_FOR_HALF));
  const mixed = newMatrix(rows, columns);
  for (let at = 0; at < mixed.data.length; at += columns) {
    let rest = 1;
    for (let c = 0; c < columns; c++) rest -= mixed.data[at + c] = base.data[at + c] * kept[c];
    for (let c = 0; c < columns; c++) mixed.data[at + c] += Math.max(0, rest) * learned.data[at + c];
  }
  return mixed;
}

/** The lead of each row's likeliest class over its second. */
function margins({ data, rows, columns }: Matrix): Float32Array {
  const leads = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let [first, second] = [0, 0];
    for (let at = row * columns; at < (row + 1) * columns; at++) {
      second = Math.max(second, Math.min(first, data[at]));
      first = Math.max(first, data[at]);
    }
    leads[row] = first - second;
  }
  return leads;
}

/** Uncertain and varied: of the rows with the narrowest leads, those that lie far apart. */
export function mostInformative(
  features: Matrix,
  probabilities: Matrix | null,
  open: number[],
  count: number,
  random: Random,
): number[] {
  const leads = probabilities && margins(probabilities);
  const keys = Float32Array.from(open, (row) => (leads ? leads[row] + 0.01 * random() : random()));
  const candidates = Array.from(
    sortedOrder(keys).subarray(0, (leads ? CANDIDATES_PER_PICK : 20) * count),
    (place) => open[place],
  );
  if (candidates.length === 0) return [];
  const points = pickRows(features, candidates);
  const picked = spreadOut(applyScaling(points, standardScaling(points)), count, random).map(
    (place) => candidates[place],
  );
  return [...new Set([...picked, ...candidates])].slice(0, count);
}

/** The labels that forests trained on the other labels find least likely, worst first. */
export async function probablyMislabelled(
  examples: Examples,
  seed: number,
  parallel: Parallel,
): Promise<{ row: number; likelier: number }[]> {
  const doubts: { row: number; likelier: number; share: number }[] = [];
  for (const { train, test } of stratifiedFolds(examples.classes, 4, seed)) {
    const forest = await fitLearner(
      pickExamples(examples, train),
      { kind: 'trees', trees: 30, tried: 'square-root' },
      seed,
      parallel,
    );
    const found = await probabilitiesOf(forest, pickRows(examples.features, test), parallel);
    const best = mostLikely(found);
    for (const i of range(test.length)) {
      const share = found.data[i * found.columns + examples.classes[test[i]]];
      if (best[i] !== examples.classes[test[i]] && share < 0.3) doubts.push({ row: test[i], likelier: best[i], share });
    }
  }
  return doubts.sort((a, b) => a.share - b.share);
}
