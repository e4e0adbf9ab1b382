import { expect, test } from 'vitest';
import { outerContour } from './contour';
import { contourFeatures } from './contour-features';
import opencv from './fixtures/opencv.json';
import { gaussianBlur } from './passes';
import { boundsOf, subtract } from './runs';
import { disc, measureOne, runsWhere } from './testing';
import { greyHistogram, thresholdOtsu } from './threshold';

test('the five features, the contour and the thickness equal native OpenCV’s', async () => {
  expect(opencv.shapes.filter(({ depths }) => depths?.length > 3).length).toBeGreaterThan(15);
  for (const expected of opencv.shapes) {
    const runs = Int32Array.from(expected.runs);
    const found = await measureOne(runs);
    expect(outerContour(runs, boundsOf(runs))).toEqual(expected.contour);
    expect(found.contourArea).toBe(expected.area);
    expect(found.contourPerimeter).toBeCloseTo(expected.perimeter, 4);
    expect(found.solidity).toBeCloseTo(expected.solidity, 9);
    expect(found.thickness).toBeCloseTo(2 * expected.largestDistance - 1, 4);
    if (!expected.depths || expected.area === 0) continue;
    expect(found.convexityDensity).toBeCloseTo((100 * expected.depths.length) / expected.area, 9);
    expect(found.convexityDepth).toBeCloseTo(
      expected.depths.reduce((a, b) => a + b, 0) / (expected.depths.length || 1),
      9,
    );
  }
});

// Stored from OpenCV 4.12. Each contour passes twice through a corner of its hull.
test.each([
  [[13, 23, 14, 23, 15, 24, 14, 23], [0.4453125]],
  [[6, 24, 5, 25, 4, 25, 5, 25], [0.4453125]],
])('the dents of a contour that touches itself equal OpenCV’s', (corners, depths) => {
  expect(contourFeatures(corners).depths).toEqual(depths);
});

test('the blur and Otsu’s threshold equal native OpenCV’s', () => {
  const image = { ...opencv.grey, data: Uint8Array.from(opencv.grey.data) };
  expect([...gaussianBlur(image).data]).toEqual(opencv.grey.blurred);
  expect(thresholdOtsu(greyHistogram(image)).bin).toBe(opencv.grey.otsu);
});

test('a 4 × 2 block has 8 pixels and a contour area of 3', async () => {
  expect(await measureOne(runsWhere(4, 2, () => true))).toMatchObject({
    area: 8,
    contourArea: 3,
    xPx: 2,
    yPx: 1,
    aspectRatio: 2,
    feretMin: 2,
    feretMax: Math.hypot(4, 2),
  });
});

test('discs of radius 1 to 200 have a circularity of 0.8 to 1, and of 0.96 or more from radius 20', async () => {
  for (let radius = 1; radius <= 200; radius++) {
    const { circularity, thickness } = await measureOne(disc(radius));
    expect(circularity).toBeLessThanOrEqual(1);
    expect(circularity).toBeGreaterThanOrEqual(radius < 20 ? 0.8 : 0.96);
    expect(Math.abs(thickness - 2 * radius)).toBeLessThanOrEqual(1);
  }
});

test('a tilted ellipse gives its axes and its angle', async () => {
  const [cos, sin] = [Math.cos(Math.PI / 6), Math.sin(Math.PI / 6)];
  const found = await measureOne(
    runsWhere(
      300,
      300,
      (x, y) => Math.hypot(((x - 150) * cos - (y - 150) * sin) / 120, ((x - 150) * sin + (y - 150) * cos) / 30) <= 1,
    ),
  );
  expect(found.orientation).toBeCloseTo(30, 0);
  expect(found.aspectRatio).toBeCloseTo(4, 1);
  expect(Math.abs(found.feretMax - 241)).toBeLessThan(1);
  expect(Math.abs(found.feretMin - 61)).toBeLessThan(1);
});

test('a pore round a powder grain has a net and a filled area', async () => {
  const [outer, grain] = [disc(30), disc(10, 32, 32)];
  const [ring, whole, inner] = await Promise.all(
    [subtract(outer, grain), outer, grain].map((runs) => measureOne(runs)),
  );
  expect(ring).toMatchObject({ holes: 1, filledArea: whole.area, area: whole.area - inner.area });
});

test('a pore that is round in µm measures round on oblong pixels', async () => {
  const found = await measureOne(
    runsWhere(100, 50, (x, y) => Math.hypot(x - 50, 2 * (y - 25)) <= 40),
    2,
  );
  expect(found.aspectRatio).toBeCloseTo(1, 1);
  expect(found.diameter).toBeCloseTo(80, 0);
  expect(found.area).toBe(2 * found.areaPx);
});

test('points, lines and a pore that spans the image give finite measures', async () => {
  const diagonal = Int32Array.from({ length: 3 * 9000 }, (_, i) => Math.floor(i / 3) + Number(i % 3 === 2));
  for (const runs of [
    Int32Array.of(0, 0, 1),
    Int32Array.of(0, 0, 50),
    runsWhere(1, 50, () => true),
    diagonal,
    disc(900),
  ]) {
    expect(Object.values(await measureOne(runs)).every(Number.isFinite)).toBe(true);
  }
  expect((await measureOne(disc(900))).thickness / 1800).toBeCloseTo(1, 2);
});
