import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mean, range } from '../statistics/summary';
import { defaultRule } from '../volume/pores';
import { labelVoxels } from './labels';
import { extentOf } from './points';
import { Voxeliser } from './voxeliser';

// Everything lies on a lattice of 0.25 mm, so that many points and pores are exactly on faces.
const STEP = 250_000;
const place = fc
  .tuple(fc.integer({ min: -6, max: 6 }), fc.integer({ min: -6, max: 6 }), fc.integer({ min: 1, max: 8 }))
  .map((steps) => steps.map((step) => step * STEP));
const byCentre = (a, b) => a.centre.join().localeCompare(b.centre.join());

function bruteForce(points, pores, size, isCentric) {
  const inside = (at, centre) =>
    at.every((value, axis) => value >= centre[axis] - size / 2 && value < centre[axis] + size / 2);
  const origin = range(3).map((axis) => Math.min(...points.map(({ at }) => at[axis])));
  const centred = isCentric
    ? pores.map((centre) => ({ centre, own: points.filter(({ at }) => inside(at, centre)) }))
    : [];
  const rest = points.filter((point) => !centred.some(({ own }) => own.includes(point)));
  const centres = new Map(
    rest
      .map(({ at }) => at.map((value, axis) => origin[axis] + (Math.floor((value - origin[axis]) / size) + 0.5) * size))
      .map((centre) => [centre.join(), centre]),
  );
  const gridded = [...centres.values()].map((centre) => ({
    centre,
    own: rest.filter(({ at }) => inside(at, centre)),
    isRest: isCentric,
  }));
  return [...centred, ...gridded]
    .filter(({ own }) => own.length > 0)
    .map(({ centre, own, isRest }) => ({
      centre,
      points: own.length,
      mean: mean(own.map(({ value }) => value)),
      range: Math.max(...own.map(({ value }) => value)) - Math.min(...own.map(({ value }) => value)),
      pores: isRest ? 0 : pores.filter((pore) => inside(pore, centre)).length,
    }));
}

test.each([false, true])('voxels equal a brute-force reference, defect-centric: %s', (isCentric) => {
  fc.assert(
    fc.property(
      fc.array(fc.record({ at: place, value: fc.nat(1000) }), { minLength: 1, maxLength: 150, size: 'max' }),
      fc.uniqueArray(place, { maxLength: 8, selector: String }),
      fc.constantFrom(1, 2, 3, 4),
      (points, pores, steps) => {
        const [size, centresNm] = [steps * STEP, Float64Array.from(pores.flat())];
        const heights = [...new Set(points.map(({ at }) => at[2]))].sort((a, b) => a - b);
        const voxeliser = new Voxeliser(
          {
            extent: extentOf(Int32Array.from(points.flatMap(({ at }) => at.slice(0, 2)))),
            bottomNm: heights[0],
            sizeNm: size,
          },
          isCentric ? centresNm : undefined,
        );
        for (const z of heights) {
          const layer = points.filter(({ at }) => at[2] === z);
          voxeliser.addLayer(z, {
            places: Int32Array.from(layer.flatMap(({ at }) => at.slice(0, 2))),
            values: Float32Array.from(layer.flatMap(({ value }) => [value, 0, 0, 0])),
          });
        }
        const voxels = voxeliser.finish();
        const blank = new Float64Array(pores.length);
        const labels = labelVoxels(voxels, {
          centresNm,
          volumeMm3: blank,
          sphericity: blank,
          types: new Int16Array(pores.length),
          rule: defaultRule('smooth'),
        });
        const found = range(voxels.points.length).map((i) => ({
          centre: range(3).map((axis) => Math.round(1e6 * voxels.centresMm[3 * i + axis]) + 0),
          points: voxels.points[i],
          mean: voxels.means[4 * i],
          range: voxels.ranges[4 * i],
          pores: labels.pores[i],
        }));
        expect(found.sort(byCentre)).toEqual(bruteForce(points, pores, size, isCentric).sort(byCentre));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a voxel’s type is the majority’s, and a tie goes by the mean sphericity', () => {
  const voxels = {
    sizeMm: 1,
    centresMm: Float64Array.of(0.5, 0.5, 0.5),
    centredOn: Int32Array.of(-1),
    points: Uint32Array.of(1),
  };
  const typeOf = (...scores) =>
    labelVoxels(voxels, {
      centresNm: new Float64Array(3 * scores.length),
      volumeMm3: Float64Array.from(scores),
      sphericity: Float64Array.from(scores),
      types: Int16Array.from(scores, (score) => Number(score > 0.6)),
      rule: defaultRule('voxel-faces'),
    }).types[0];
  expect([typeOf(0.61, 0.61, 0.1), typeOf(0.7, 0.55), typeOf(0.62, 0.4)]).toEqual([1, 1, 0]);
});
