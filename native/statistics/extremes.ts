// Extreme values, calculated after ASTM E2283, and Murakami's estimate of the fatigue limit.
import { Z_95, type Interval } from './intervals';
import { rootOf } from './root';
import { mean, sum } from './summary';

export interface Gumbel {
  location: number;
  scale: number;
  count: number;
}

/** By maximum likelihood. Null where all the values are equal. */
export function fitGumbel(values: number[]): Gumbel | null {
  const least = values.reduce((a, b) => Math.min(a, b));
  const above = values.map((value) => value - least);
  if (!(mean(above) > 0)) return null;
  const weightsAt = (scale: number): number[] => above.map((value) => Math.exp(-value / scale));
  const slope = (scale: number): number => {
    const weights = weightsAt(scale);
    return scale - mean(above) + sum(weights.map((weight, i) => weight * above[i])) / sum(weights);
  };
  const scale = rootOf(slope, 0, mean(above));
  return { location: least - scale * Math.log(mean(weightsAt(scale))), scale, count: values.length };
}

export function reducedVariate(probability: number): number {
  return -Math.log(-Math.log(probability));
}

/** The largest value to expect in `fields` times the size of one field, which must be more than one. */
export function largestExpected(
  { location, scale, count }: Gumbel,
  fields: number,
): { value: number; interval: Interval } {
  const y = reducedVariate(1 - 1 / fields);
  const value = location + scale * y;
  const half = Z_95 * scale * Math.sqrt((1.109 + 0.514 * y + 0.608 * y * y) / count);
  return { value, interval: [Math.max(0, value - half), value + half] };
}

export function fatigueLimitMpa(hardnessHv: number, sqrtAreaUm: number, place: 'surface' | 'inside'): number {
  return ((place === 'surface' ? 1.43 : 1.56) * (hardnessHv + 120)) / sqrtAreaUm ** (1 / 6);
}
