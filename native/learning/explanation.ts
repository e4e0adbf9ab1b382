import type { Parallel } from '../parallel';
import { argMax, range } from '../statistics/summary';
import { pickRows, rowOf, type Matrix } from './matrix';
import { classProbabilities, type Classifier } from './model';

const MOST_REASONS = 3;

export interface Explanation {
  /** The class that comes second. */
  rival: string;
  /** The features whose values speak most for the class, and on which side of the rival's they lie. */
  reasons: { feature: string; isHigher: boolean }[];
}

/**
 * Moves each feature in turn to the middle of the rival's training range, and back from there, and sees how far the
 * class's probability follows. Both directions are needed, since related features cover for each other.
 */
export async function explain(
  classifier: Classifier,
  oneRow: Matrix,
  chosen: number,
  parallel: Parallel,
): Promise<Explanation> {
  const { columns, data: values } = oneRow;
  const shares = rowOf(await classProbabilities(classifier, oneRow, parallel), 0);
  const middles = classifier.ranges.map(({ low, high }) => low.map((least, f) => (least + high[f]) / 2));
  const rival = argMax(
    shares.map((share, index) => (index === chosen || Number.isNaN(middles[index][0]) ? -1 : share)),
  );
  const trials = pickRows(oneRow, new Int32Array(2 * columns));
  for (let f = 0; f < columns; f++) {
    rowOf(trials, f)[f] = middles[rival][f];
    rowOf(trials, columns + f).set(middles[rival].with(f, values[f]));
  }
  const found = await classProbabilities(classifier, trials, parallel);
  const support = range(columns).map((f) => rowOf(found, columns + f)[chosen] - rowOf(found, f)[chosen]);
  const least = Math.min(...support);
  const reasons = range(columns)
    .filter((f) => support[f] > least)
    .sort((a, b) => support[b] - support[a])
    .slice(0, MOST_REASONS);
  return {
    rival: classifier.classes[rival],
    reasons: reasons.map((f) => ({ feature: classifier.inputs.names[f], isHigher: values[f] > middles[rival][f] })),
  };
}
