import { expect, test } from 'vitest';
import {
  PAPER_EXPERIMENT,
  pillarSolid,
  randomPose,
  rectangle,
  scanLayer,
  trianglesOf,
} from '../../native/simulation/pillars';
import { seededRandom } from '../../native/statistics/random';
import { serially } from '../../native/thread-tasks';
import { align } from '../../native/volume/alignment';
import { chain, degreesBetween, IDENTITY, transformed } from '../../native/volume/transform';
import { Skin } from '../../native/voxels/skin';
import { sampleTriangles } from '../formats/mesh';

async function aligned(solid, seed) {
  const skin = new Skin();
  for (let layer = 1; layer * 0.06 <= Math.max(...solid.map(({ top }) => top)); layer++) {
    const places = [];
    scanLayer(solid, layer, PAPER_EXPERIMENT, (x, y) => places.push(1e6 * x, 1e6 * y));
    skin.addLayer(layer * 60_000, Int32Array.from(places));
  }
  const [corners, pose] = [trianglesOf(solid), randomPose(seededRandom(seed))];
  const { poses } = await align(sampleTriangles(transformed(pose, corners)), skin.finish(), serially);
  const error = chain(pose, poses[0].transform);
  const moved = transformed(error, corners);
  let worstMm = 0;
  for (let i = 0; i < corners.length; i += 3)
    worstMm = Math.max(
      worstMm,
      Math.hypot(moved[i] - corners[i], moved[i + 1] - corners[i + 1], moved[i + 2] - corners[i + 2]),
    );
  return { poses, worstMm, degrees: degreesBetween(error, IDENTITY) };
}

const BRACKET = [
  {
    corners: [
      [0, 0],
      [14, 0],
      [12, 7],
      [1, 9],
    ],
    bottom: 0,
    top: 3,
  },
  { corners: rectangle(1.5, 1, 5, 5), bottom: 3, top: 10.02 },
  {
    corners: [
      [8, 1],
      [12, 2],
      [9, 5],
    ],
    bottom: 3,
    top: 6,
  },
];

test.each([
  ['the paper’s marked pillar', pillarSolid(PAPER_EXPERIMENT, 3), 1],
  ['a short marked pillar', pillarSolid({ ...PAPER_EXPERIMENT, diameterMm: 6, heightMm: 6 }, 0), 2],
  ['an irregular part', BRACKET, 3],
  ['the same in another pose', BRACKET, 4],
])('%s aligns to within 0.1 mm and 1°', async (name, solid, seed) => {
  const { poses, worstMm, degrees } = await aligned(solid, seed);
  console.info(`${name}: ${worstMm.toFixed(3)} mm, ${degrees.toFixed(2)}°`);
  expect(poses).toHaveLength(1);
  expect(worstMm).toBeLessThan(0.1);
  expect(degrees).toBeLessThan(1);
});

test.each([
  ['an unmarked cylinder', pillarSolid({ ...PAPER_EXPERIMENT, heightMm: 12, isMarked: false }, 0)],
  ['a plain block', [{ corners: rectangle(0, 0, 9, 5), bottom: 0, top: 3 }]],
])('%s is reported as ambiguous', async (_, solid) => {
  expect((await aligned(solid, 5)).poses.length).toBeGreaterThanOrEqual(4);
});
