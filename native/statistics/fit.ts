import { mean, range, sum } from './summary';
import { addTo, dot } from './vectors';

interface Fit {
  at(x: number): number;
  rSquared: number;
}

/** Least squares by orthogonal polynomials. Null unless there are more distinct x than coefficients. */
export function fitPolynomial(xs: number[], ys: number[], degree: number): Fit | null {
  if (new Set(xs).size <= degree + 1) return null;
  const centre = mean(xs);
  const residuals = Float64Array.from(ys);
  const terms: { values: Float64Array; powers: Float64Array }[] = [];
  const coefficients = new Float64Array(degree + 1);
  for (const power of range(degree + 1)) {
    const term = {
      values: Float64Array.from(xs, (x) => (x - centre) ** power),
      powers: new Float64Array(degree + 1).fill(1, power, power + 1),
    };
    for (const { values, powers } of terms) {
      const share = dot(term.values, values) / dot(values, values);
      addTo(term.values, values, -share);
      addTo(term.powers, powers, -share);
    }
    const weight = dot(residuals, term.values) / dot(term.values, term.values);
    addTo(residuals, term.values, -weight);
    addTo(coefficients, term.powers, weight);
    terms.push(term);
  }
  const level = mean(ys);
  return {
    at: (x) => sum(coefficients.map((coefficient, power) => coefficient * (x - centre) ** power)),
    rSquared: 1 - dot(residuals, residuals) / sum(ys.map((y) => (y - level) ** 2)),
  };
}
