export interface Bin {
  from: number;
  to: number;
  group: number;
  count: number;
}

/** Counts by group in bins of equal width, or of equal ratio when `logarithmic`. Only a line needs `withEmpty`. */
export function histogram(
  values: ArrayLike<number>,
  groupOf: (index: number) => number,
  { bins = 24, logarithmic = false, withEmpty = false } = {},
): Bin[] {
  const [forth, back] = logarithmic ? [Math.log, Math.exp] : [Number, Number];
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const place = forth(values[i]);
    if (Number.isFinite(place)) {
      low = Math.min(low, place);
      high = Math.max(high, place);
    }
  }
  const width = (high - low) / bins || 0.1;
  const counts = new Map<number, Uint32Array>();
  for (let i = 0; i < values.length; i++) {
    const bin = Math.floor((forth(values[i]) - low) / width);
    if (!Number.isFinite(bin)) continue;
    const group = groupOf(i);
    const own = counts.get(group) ?? new Uint32Array(bins);
    own[Math.min(bins - 1, bin)]++;
    counts.set(group, own);
  }
  return [...counts]
    .sort(([a], [b]) => a - b)
    .flatMap(([group, own]) =>
      [...own].flatMap((count, bin) =>
        count > 0 || withEmpty
          ? [{ from: back(low + bin * width), to: back(low + (bin + 1) * width), group, count }]
          : [],
      ),
    );
}
