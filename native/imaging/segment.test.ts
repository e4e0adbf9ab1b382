import { describe, expect, test } from 'vitest';
import { simulateSection } from '../simulation/section';
import { normal, seededRandom } from '../statistics/random';
import { shapeCount } from './components';
import { toEightBit } from './eight-bit';
import { boxRuns, paintRuns } from './rasterise';
import { areaOf } from './runs';
import { disc, drawn, segmented } from './testing';

const expectNear = (found, truth, share = 0.05) =>
  expect(Math.abs(found - truth), `${found} for ${truth}`).toBeLessThanOrEqual(share * truth);
const fill = (image, left, top, right, bottom, grey) =>
  paintRuns(image.data, image.width, boxRuns({ left, top, right, bottom }), grey);
const field = (settings = {}) =>
  simulateSection({ width: 1200, height: 900, resinGrey: null, porosityPercent: 2, ...settings });

describe.each([
  { look: 'usual' },
  { look: 'strongly shaded', vignette: 0.5 },
  { look: 'noisy', noiseGrey: 14 },
  { look: 'very noisy', noiseGrey: 26 },
  { look: 'dark', metalGrey: 80, poreGrey: 12, resinGrey: 15 },
  { look: 'in light resin', resinGrey: 130 },
  { look: 'hazy', poreGrey: 95, resinGrey: 95 },
  { look: 'without resin', resinGrey: null },
])('a simulated section, $look', (settings) => {
  test.each([0, 0.05, 0.5, 3, 10, 20])(
    'with %f percent of pores is within 5 percent, at 8 and 16 bits',
    (porosityPercent) => {
      const { image, porosityPercent: truth } = simulateSection({
        ...settings,
        porosityPercent,
        seed: 7 + 100 * porosityPercent,
      });
      const random = seededRandom(1);
      const twelveBits = Uint16Array.from(image.data, (grey) => 16 * grey + 8 * random());
      expect(truth).toBeGreaterThanOrEqual(porosityPercent);
      expectNear(segmented(image).porosityPercent, truth);
      expectNear(segmented({ ...image, data: toEightBit(twelveBits) }).porosityPercent, truth);
    },
  );
});

test('very porous metal keeps its pores', () => {
  const random = seededRandom(3);
  const image = drawn(900, 700, () => 180 + 4 * normal(random));
  const truth = drawn(900, 700, () => 0);
  for (let pore = 0; pore < 700; pore++) {
    const [x0, y0, radius] = [900 * random(), 700 * random(), 4 + 14 * random()];
    for (let y = Math.max(0, Math.ceil(y0 - radius)); y < Math.min(700, y0 + radius); y++) {
      for (let x = Math.max(0, Math.ceil(x0 - radius)); x < Math.min(900, x0 + radius); x++) {
        if (Math.hypot(x - x0, y - y0) < radius)
          [image.data[y * 900 + x], truth.data[y * 900 + x]] = [30 + 4 * normal(random), 1];
      }
    }
  }
  expectNear(segmented(image).porosityPercent, truth.data.reduce((a, b) => a + b) / 6300);
});

describe('what is not specimen leaves the porosity unchanged', () => {
  const plain = field();
  const framed = (top, bottom, side, greyAt) =>
    drawn(1200 + 2 * side, 900 + top + bottom, (x, y) =>
      y < top || y >= 900 + top || x < side || x >= 1200 + side
        ? greyAt(x, y)
        : plain.image.data[(y - top) * 1200 + x - side],
    );
  const lettering = (x, y) => y % 40 > 15 && y % 40 < 30 && x % 200 < 90 && x % 9 < 2;
  const random = seededRandom(2);
  test.each([
    ['a white caption strip', framed(0, 90, 0, (x, y) => (lettering(x, y) ? 0 : 255))],
    ['a black data bar', framed(0, 90, 0, (x, y) => (lettering(x, y) ? 255 : 0))],
    ['a grey title strip', framed(70, 0, 0, (x, y) => (lettering(x, y) ? 0 : 200))],
    ['white padding', framed(200, 200, 100, () => 255)],
    ['wide resin', framed(500, 500, 600, () => 40 + 5 * normal(random))],
  ])('%s', (_, image) => expectNear(segmented(image).porosityPercent, plain.porosityPercent, 0.03));

  test.each([
    ['a black bar', 0, null],
    ['a black bar in a white box', 0, 255],
    ['a white bar in a black box', 255, 0],
  ])('%s with lettering is no defect', (_, ink, ground) => {
    const { image } = field({ porosityPercent: 0 });
    if (ground !== null) fill(image, 880, 790, 1160, 870, ground);
    fill(image, 900, 845, 1140, 855, ink);
    for (let letter = 0; letter < 5; letter++) {
      fill(image, 960 + 22 * letter, 810, 963 + 22 * letter, 834, ink);
      fill(image, 960 + 22 * letter, 831, 975 + 22 * letter, 834, ink);
    }
    expect(segmented(image).porosityPercent).toBe(0);
  });

  test.each([1, null])('a designed channel, at a scale of %s', (umPerPx) => {
    const { image } = simulateSection({ porosityPercent: 0 });
    paintRuns(image.data, image.width, disc(300, 800, 600), 40);
    paintRuns(image.data, image.width, disc(20, 300, 300), 30);
    const { defects, notes } = segmented(image, { umPerPx });
    expect(shapeCount(defects)).toBe(1);
    expect(notes.join()).toContain('designed hole');
  });
});

test('a grey second phase is not counted as pores, and alone gives no figure', () => {
  const phase = field({ poreGrey: 125, porosityPercent: 12 });
  expect(segmented(phase.image)).toMatchObject({
    porosityPercent: null,
    notes: [expect.stringContaining('second phase')],
  });
  expectNear(segmented(phase.image, { adjustments: { threshold: 0.83 } }).porosityPercent, phase.porosityPercent);
  paintRuns(phase.image.data, 1200, disc(40, 600, 450), 25);
  expectNear(segmented(phase.image).porosityPercent, areaOf(disc(40)) / 10_800);
});

test('a mask imports as it is, in either polarity and with any two values', () => {
  const { defects, porosityPercent } = field({ porosityPercent: 8 });
  for (const [metal, pore] of [
    [255, 0],
    [0, 255],
    [1, 2],
    [2, 1],
  ]) {
    const mask = drawn(1200, 900, () => metal);
    for (const { runs } of defects) paintRuns(mask.data, 1200, runs, pore);
    expect(segmented(mask).porosityPercent).toBeCloseTo(porosityPercent, 9);
  }
});

test('a pore that the region cuts is flagged, and its pixels inside count', () => {
  const { image } = field({ porosityPercent: 0 });
  fill(image, 580, 400, 620, 440, 30);
  fill(image, 100, 100, 120, 120, 30);
  const { touchesEdge, porosityPercent } = segmented(image, {
    adjustments: {
      region: [
        [0, 0],
        [600, 0],
        [600, 900],
        [0, 900],
      ],
    },
  });
  expect([...touchesEdge]).toEqual([0, 1]);
  expect(porosityPercent).toBeCloseTo((100 * (400 + 800)) / (600 * 900), 9);
  expect(
    shapeCount(
      segmented(image, {
        adjustments: {
          exclusions: [
            [
              [90, 90],
              [130, 90],
              [130, 130],
              [90, 130],
            ],
          ],
        },
      }).defects,
    ),
  ).toBe(1);
});

test('a defect at the smallest size is kept, and one a pixel under it is not', () => {
  const { image } = field({ porosityPercent: 0 });
  fill(image, 100, 100, 104, 105, 30);
  fill(image, 200, 200, 219, 201, 30);
  for (const recipe of [{ noiseFloorPx: 20 }, { smallestDiameterUm: 2 * Math.sqrt(20 / Math.PI) }]) {
    expect(segmented(image, { recipe }).porosityPercent).toBeCloseTo(20 / 10_800, 9);
  }
});

test('the central square is 2 × 2 mm, and needs a scale', () => {
  const { image } = field();
  expect(areaOf(segmented(image, { umPerPx: 4, recipe: { region: 'centre' } }).examined)).toBe(500 * 500);
  expect(segmented(image, { umPerPx: null, recipe: { region: 'centre' } }).porosityPercent).toBeNull();
});
