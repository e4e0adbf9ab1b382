export type Interval = [low: number, high: number];

export const Z_95 = 1.959963984540054;

/** Wilson's 95% interval for a share of `trials`, which need not be a whole number. */
export function wilsonInterval(share: number, trials: number): Interval {
  const spread = Z_95 ** 2 / trials;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}
