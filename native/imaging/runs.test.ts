import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillHoles, findComponents, shapeAt, shapeCount, splitRegions } from './components';
import { boundaryOf } from './geometry';
import { dilate, erode } from './morphology';
import { thresholdRuns } from './passes';
import { polygonRuns } from './rasterise';
import { areaOf, contains, intersect, subtract, union, unionAll, RunWriter } from './runs';
import { drawn, runsWhere } from './testing';

const [WIDTH, HEIGHT] = [70, 6];
const mask = fc
  .array(fc.boolean(), { minLength: WIDTH * HEIGHT, maxLength: WIDTH * HEIGHT })
  .map((bits) => (x, y) => x >= 0 && x < WIDTH && Boolean(bits[y * WIDTH + x]));
const runsOf = (isSet) => runsWhere(WIDTH, HEIGHT, isSet);
const check = (property) => fc.assert(property, { seed: 1, numRuns: 60 });

test('set operations equal those on pixels', () =>
  check(
    fc.property(mask, mask, (a, b) => {
      expect(union(runsOf(a), runsOf(b))).toEqual(runsOf((x, y) => a(x, y) || b(x, y)));
      expect(intersect(runsOf(a), runsOf(b))).toEqual(runsOf((x, y) => a(x, y) && b(x, y)));
      expect(subtract(runsOf(a), runsOf(b))).toEqual(runsOf((x, y) => a(x, y) && !b(x, y)));
      for (const x of [0, 15, 16, 63, 64, 69]) expect(contains(runsOf(a), x, 3)).toBe(a(x, 3));
    }),
  ));

test('erosion and dilation equal those on pixels', () =>
  check(
    fc.property(mask, mask, (a, b) => {
      const around = (x, y) => [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [x + dx, y + dy]));
      const [dense, sparse] = [(x, y) => a(x, y) || b(x, y), (x, y) => a(x, y) && b(x, y)];
      expect(erode(runsOf(dense), 1)).toEqual(runsOf((x, y) => around(x, y).every(([u, v]) => dense(u, v))));
      expect(
        intersect(
          dilate(runsOf(sparse), 1),
          runsOf(() => true),
        ),
      ).toEqual(runsOf((x, y) => around(x, y).some(([u, v]) => sparse(u, v))));
    }),
  ));

test('components are whole, apart, and have as many holes as filling finds', () =>
  check(
    fc.property(mask, (a) => {
      const shapes = splitRegions(findComponents(runsOf(a)));
      const list = Array.from({ length: shapeCount(shapes) }, (_, i) => shapeAt(shapes, i));
      expect(unionAll(list)).toEqual(runsOf(a));
      for (const shape of list) {
        expect(intersect(dilate(shape, 1), runsOf(a))).toEqual(shape);
        expect(findComponents(shape).areas).toHaveLength(1);
        expect(boundaryOf(shape, areaOf(shape)).holes).toBe(
          findComponents(subtract(fillHoles(shape), shape), 4).areas.length,
        );
      }
    }),
  ));

test('runs under and over local limits equal those of pixels, across plain and mixed stretches', () => {
  const patch = fc.tuple(fc.nat(300), fc.nat(40), fc.nat(200), fc.nat(40), fc.nat(255));
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 300 }),
      fc.array(patch, { maxLength: 5 }),
      fc.boolean(),
      (width, patches, bright) => {
        const greyAt = (x, y) =>
          patches.find(([left, top, w, h]) => x >= left && x < left + w && y >= top && y < top + h)?.[4] ?? 200;
        const blocksX = Math.ceil(width / 16);
        const levels = new Float32Array(3 * blocksX).map((_, block) => 150 + 50 * (block % 3));
        const isSet = (x, y) => greyAt(x, y) < 0.5 * levels[(y >> 4) * blocksX + (x >> 4)] !== bright;
        const expected = new RunWriter();
        for (let y = 0; y < 40; y++) for (let x = 0; x < width; x++) if (isSet(x, y)) expected.add(y, x, x + 1);
        expect(thresholdRuns(drawn(width, 40, greyAt), [{ limit: 0.5, levels, bright }])).toEqual([expected.finish()]);
      },
    ),
    { seed: 1 },
  );
});

test('a polygon covers its area', () => {
  expect(
    areaOf(
      polygonRuns([
        [0, 0],
        [200, 0],
        [0, 100],
      ]),
    ),
  ).toBe(10_000);
});
