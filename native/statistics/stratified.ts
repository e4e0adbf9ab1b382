// Drawing a stratified sample, and estimating from it.
import { wilsonInterval, type Interval } from './intervals';
import { argMax, sum } from './summary';

/**
 * How many of `total` to draw from each stratum: about in proportion to the root of its size, so that rare classes and
 * large defects are seen while the common ones still decide the accuracy.
 */
export function allocate(populations: number[], total: number): number[] {
  const counts = populations.map(() => 0);
  for (let drawn = 0; drawn < total; drawn++)
    counts[argMax(populations.map((size, i) => (counts[i] < size ? Math.sqrt(size) / (counts[i] + 1e-6) : -1)))]++;
  return counts;
}

interface StratumCount {
  population: number;
  sampled: number;
  hits: number;
}

/**
 * A share of the whole population, with Wilson's 95% interval at an effective sample size. That is the smaller of Kish's
 * and the one that the observed variance implies, since a stratum in which no miss was drawn seems to have no variance.
 */
export function stratifiedShare(strata: StratumCount[]): { share: number; interval: Interval } {
  const total = sum(strata.map(({ population }) => population));
  const share = Math.min(1, sum(strata.map(({ population, sampled, hits }) => (population * hits) / sampled)) / total);
  const factors = strata.map(
    ({ population, sampled }) => ((population / total) ** 2 * (1 - sampled / population)) / sampled,
  );
  const variance = sum(
    strata.map(({ sampled, hits }, i) => (factors[i] * hits * (1 - hits / sampled)) / Math.max(1, sampled - 1)),
  );
  return {
    share,
    interval: wilsonInterval(
      share,
      Math.min(1 / sum(factors), variance > 0 ? (share * (1 - share)) / variance : Infinity),
    ),
  };
}
