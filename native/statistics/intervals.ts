import { rootOf } from './root';
import { mean } from './summary';

export type Interval = [low: number, high: number];

export const Z_95 = 1.959963984540054;

/** Wilson's 95% interval for a share of `trials`, which need not be a whole number. */
export function wilsonInterval(share: number, trials: number): Interval {
  const spread = Z_95 ** 2 / trials;
  const centre = (share + spread / 2) / (1 + spread);
  const half = Math.sqrt(spread * share * (1 - share) + spread ** 2 / 4) / (1 + spread);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

/** P(|T| < t) for Student's t, from its finite series in θ = atan(t / √degrees). */
function centralShare(theta: number, degrees: number): number {
  const isOdd = degrees % 2 === 1;
  let [term, series] = [isOdd ? Math.cos(theta) : 1, 0];
  for (let power = Number(isOdd); power <= degrees - 2; power += 2) {
    series += term;
    term *= (Math.cos(theta) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (theta + Math.sin(theta) * series) : Math.sin(theta) * series;
}

/** The 95% interval of a mean: t · s / √n either side. Needs two values. */
export function meanInterval(values: number[]): Interval {
  const [centre, degrees] = [mean(values), values.length - 1];
  const t = Math.sqrt(degrees) * Math.tan(rootOf((theta) => centralShare(theta, degrees) - 0.95, 0, Math.PI / 2));
  const half = t * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / degrees);
  return [centre - half, centre + half];
}
