import { scoreConfusion } from '../learning/validation';
import type { Interval } from '../statistics/intervals';
import { seededRandom } from '../statistics/random';
import { quantile, range, sum } from '../statistics/summary';
import { plural } from '../wording';

const RESAMPLES = 1000;
/** A gain of less than a point is not worth a sensor, and lies within the chance of the learner itself. */
const SMALLEST_GAIN = 0.01;

export function addConfusions(confusions: number[][][]): number[][] {
  return confusions[0].map((cells, row) =>
    cells.map((_, column) => sum(confusions.map((confusion) => confusion[row][column]))),
  );
}

export interface Verdict {
  /** In balanced accuracy, over a model that knows the build, the settings and the geometry. */
  gain: number;
  interval: Interval;
  sensorsHelp: boolean;
  words: string;
}

/** What the signals add to the baseline, with a 95% interval from resampling whole parts. */
export function judgeSensors(withSignals: number[][][], baseline: number[][][]): Verdict {
  const gainOn = (parts: number[]): number => {
    const [ours, theirs] = [withSignals, baseline].map(
      (confusions) => scoreConfusion(addConfusions(parts.map((part) => confusions[part]))).balancedAccuracy,
    );
    return ours - theirs;
  };
  const parts = range(baseline.length);
  const random = seededRandom(1);
  const gains = range(RESAMPLES).map(() => gainOn(parts.map(() => Math.floor(random() * parts.length))));
  const [gain, low, high] = [gainOn(parts), quantile(gains, 0.025), quantile(gains, 0.975)];
  const sensorsHelp = low > SMALLEST_GAIN;
  const points = (share: number): string => `${share >= 0 ? '+' : '−'}${Math.abs(100 * share).toFixed(1)}`;
  const claim = sensorsHelp ? 'The sensors beat the baselines' : 'The sensors add nothing that can be shown';
  const words = `${claim}: ${points(gain)} points of balanced accuracy (95% interval ${points(low)} to ${points(high)}, over ${plural(parts.length, 'part')}) against a model that knows the build, the settings and the geometry.`;
  return { gain, interval: [low, high], sensorsHelp, words };
}
