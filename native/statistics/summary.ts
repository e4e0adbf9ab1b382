export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The value at a share (0 to 1) of the sorted values, without interpolation. NaN when there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  return new Float64Array(values).sort()[Math.floor(share * (values.length - 1))] ?? NaN;
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** The first bin, from `firstBin` on, at which a share of the `total` count from there on is reached. */
export function histogramQuantile(counts: Uint32Array, share: number, firstBin = 0, total = 0): number {
  if (total === 0) for (let bin = firstBin; bin < counts.length; bin++) total += counts[bin];
  let remaining = share * total;
  let bin = firstBin;
  while (bin < counts.length - 1 && (remaining -= counts[bin]) > 0) bin++;
  return bin;
}

/** The first index of the largest value. */
export function argMax(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function range(count: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index + 1 <= count; index++) indices.push(index);
  return indices;
}
