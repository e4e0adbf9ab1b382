import { expect, test } from 'vitest';
import { packShapes } from '../imaging/components';
import { boxRuns } from '../imaging/rasterise';
import { subtract } from '../imaging/runs';
import { seededRandom } from '../statistics/random';
import { allocate } from '../statistics/stratified';
import { range, sum } from '../statistics/summary';
import { checksOf, criteriaSchema, overallVerdict } from './acceptance';
import { scoreAudit } from './audit';
import { extremesOf } from './field-statistics';
import { fieldsOf } from './fields';

test.each([
  ['an even model', [9000, 800, 300, 40, 5], [0.9, 0.9, 0.9, 0.9, 0.9], 100],
  ['a nearly perfect one', [9000, 800, 300, 40, 5], [0.99, 0.97, 0.9, 0.8, 0.6], 100],
  ['errors in the commonest stratum', [50_000, 500, 200, 90, 30, 10], [0.8, 1, 1, 1, 1, 1], 60],
  ['errors in the rare strata', [3000, 900, 700, 90], [1, 0.7, 0.5, 0.3], 200],
  ['half of a small population', [120, 50, 20, 10], [0.9, 0.8, 0.7, 0.5], 100],
])(
  'with %s, the interval covers the true accuracy in 93 audits of 100 or more',
  (name, populations, accuracies, size) => {
    const random = seededRandom(1);
    const rights = populations.map((population, i) => Math.round(population * accuracies[i]));
    const truth = sum(rights) / sum(populations);
    const sizes = allocate(populations, size);
    const covered = range(2000).filter(() => {
      const defects = sizes.flatMap((drawn, stratum) => {
        let left = rights[stratum];
        return range(drawn).map((taken) => {
          const isRight = random() < left / (populations[stratum] - taken);
          left -= Number(isRight);
          return { stratum, predicted: 'a', blind: isRight ? 'a' : 'b', firstLabel: null, settled: null };
        });
      });
      const [low, high] = scoreAudit(defects, populations).accuracy.interval;
      return low <= truth && truth <= high;
    });
    console.info(`${name}: ${covered.length / 20}%`);
    expect(covered.length / 2000).toBeGreaterThanOrEqual(0.93);
  },
);

test('accuracy is weighted and blind, counts use what was settled, and unsure is left out', () => {
  const defect = (stratum, predicted, blind, settled = null) => ({
    stratum,
    predicted,
    blind,
    settled,
    firstLabel: null,
  });
  const score = scoreAudit(
    [defect(0, 'a', 'a'), defect(0, 'a', 'a'), defect(0, 'a', 'unsure'), defect(1, 'b', 'a'), defect(1, 'b', 'a', 'b')],
    [900, 100],
  );
  expect(score).toMatchObject({
    answered: 4,
    unsure: 1,
    accuracy: { share: 0.9 },
    counts: [
      { predicted: 900, corrected: 950 },
      { predicted: 100, corrected: 50 },
    ],
  });
});

const box = (left, top, right, bottom) => boxRuns({ left, top, right, bottom });

test('only whole fields count, and a defect across two is shared by its pixels', () => {
  const examined = subtract(box(0, 0, 300, 100), box(299, 0, 300, 1));
  const defects = {
    shapes: packShapes([box(90, 10, 120, 20), box(5, 50, 15, 60)]),
    xPx: Float64Array.of(105, 10),
    yPx: Float64Array.of(15, 55),
    sizes: Float64Array.of(17, NaN),
  };
  expect(fieldsOf(examined, defects, { umPerPx: 5, aspect: 1 }, 0.25)).toMatchObject([
    { porosityPercent: 1, largest: 0 },
    { porosityPercent: 2, largest: 17 },
  ]);
});

test('too few fields give a message and no fit', () => {
  expect(extremesOf([10, 20, 0, 0, 0, 0, 0, 0, 30], 30, criteriaSchema.parse({}))).toMatch(
    /needs 8 fields.*there are 3/,
  );
});

test('no estimate is given that a defect already found contradicts', () => {
  const small = range(15).map((i) => 10 + 0.3 * i);
  expect(extremesOf(small, 14.2, criteriaSchema.parse({})).expectedUm.value).toBeGreaterThan(14.2);
  expect(extremesOf([...small, 110], 110, criteriaSchema.parse({}))).toMatch(/do not follow one Gumbel law/);
});

test('a part passes, fails, is too close to call, or cannot be judged', () => {
  const evidence = {
    method: 'Sections',
    porosity: { value: 1, interval: [0.8, 1.3] },
    defects: [
      { sizeUm: 100, marginUm: 2, isLackOfFusion: false },
      { sizeUm: 60, marginUm: 2, isLackOfFusion: true },
    ],
    withoutClasses: null,
    smallestUm: 5,
  };
  const verdict = (limits, changed = {}) =>
    overallVerdict(checksOf({ ...evidence, ...changed }, criteriaSchema.parse(limits)));
  expect([0.7, 1.2, 1.4].map((porosityPercent) => verdict({ porosityPercent }))).toEqual(['fail', 'close', 'pass']);
  expect([97, 101, 103].map((largestUm) => verdict({ largestUm }))).toEqual(['fail', 'close', 'pass']);
  expect([50, 59, 70].map((aboveUm) => verdict({ counts: [{ aboveUm, most: 1 }] }))).toEqual(['fail', 'close', 'pass']);
  expect(verdict({ largestLackOfFusionUm: 70 })).toBe('pass');
  expect(verdict({ largestLackOfFusionUm: 70, porosityPercent: 2 }, { withoutClasses: 'No classes.' })).toBe('unknown');
  expect(verdict({ largestUm: 3 }, { defects: [] })).toBe('unknown');
  expect(verdict({})).toBe('unknown');
});
