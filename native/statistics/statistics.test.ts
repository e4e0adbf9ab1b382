import { expect, test } from 'vitest';
import { cohensKappa } from './agreement';
import { fatigueLimitMpa, fitGumbel, largestExpected } from './extremes';
import scipy from './fixtures/scipy.json';
import { meanInterval, wilsonInterval } from './intervals';
import { allocate, stratifiedShare } from './stratified';

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

test('t intervals and Gumbel fits equal SciPy’s', () => {
  for (const { values, interval, gumbel } of scipy.samples) {
    expect(meanInterval(values)).toEqual(near(interval));
    const { location, scale } = fitGumbel(values);
    expect([location, scale]).toEqual(near(gumbel));
  }
  expect(fitGumbel([3, 3, 3])).toBeNull();
});

test('Wilson’s interval equals SciPy’s, and so does one stratum of a huge population', () => {
  for (const { hits, trials, interval } of scipy.wilson)
    expect(wilsonInterval(hits / trials, trials)).toEqual(near(interval));
  expect(stratifiedShare([{ population: 1e12, sampled: 100, hits: 95 }]).interval).toEqual(
    near(scipy.wilson[2].interval, 2),
  );
});

test('kappa equals scikit-learn’s, with and without weights', () => {
  const { first, second, weights, kappa, weightedKappa } = scipy.ratings;
  const ratings = (weightOf) =>
    first.map((name, i) => ({ first: String(name), second: String(second[i]), weight: weightOf(i) }));
  expect(cohensKappa(ratings(() => 1))).toBeCloseTo(kappa, 10);
  expect(cohensKappa(ratings((i) => weights[i]))).toBeCloseTo(weightedKappa, 10);
  expect(cohensKappa([{ first: 'a', second: 'a', weight: 1 }])).toBeNull();
});

test('the expected largest size and Murakami’s limit follow their formulas', () => {
  const { value, interval } = largestExpected({ location: 10, scale: 2, count: 24 }, 1000);
  expect([value, interval[1] - value]).toEqual(near([23.8145, 4.643], 2));
  expect([fatigueLimitMpa(350, 100, 'surface'), fatigueLimitMpa(350, 100, 'inside')]).toEqual(near([312.0, 340.3], 1));
});

test('a sample reaches every stratum and never exceeds one, and a census has no error', () => {
  expect(allocate([10_000, 100, 1], 3)).toEqual([1, 1, 1]);
  expect(allocate([5, 2, 1], 8)).toEqual([5, 2, 1]);
  expect(stratifiedShare([{ population: 8, sampled: 8, hits: 6 }])).toEqual({ share: 0.75, interval: [0.75, 0.75] });
});
