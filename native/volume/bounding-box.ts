import { normal, seededRandom } from '../statistics/random';
import { range } from '../statistics/summary';
import { chain, fromQuaternion, IDENTITY, shift, transformed, turn, type Transform } from './transform';

const DIRECTIONS = 500;
const STARTS = 24;

interface BoundingBox {
  /** Brings the box's centre to the origin and its edges onto the axes. */
  frame: Transform;
  sides: number[];
  /** The axes about which the box hardly changes, as round a cylinder. */
  roundAxes: number[];
}

function boxOf(points: Float32Array): { sides: number[]; centre: number[]; volume: number } {
  const [low, high] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  for (let i = 0; i < points.length; i++) {
    low[i % 3] = Math.min(low[i % 3], points[i]);
    high[i % 3] = Math.max(high[i % 3], points[i]);
  }
  const sides = low.map((least, axis) => high[axis] - least);
  return { sides, centre: low.map((least, axis) => least + sides[axis] / 2), volume: sides[0] * sides[1] * sides[2] };
}

/** The paper's step: turn the points until the box round them is smallest. Only the outermost can touch it. */
export function smallestBox(points: Float32Array): BoundingBox {
  const random = seededRandom(1);
  const outermost = new Set(
    range(DIRECTIONS).map(() => {
      const [x, y, z] = [normal(random), normal(random), normal(random)];
      let [best, farthest] = [0, -Infinity];
      for (let i = 0; i < points.length; i += 3) {
        const reach = x * points[i] + y * points[i + 1] + z * points[i + 2];
        if (reach > farthest) [best, farthest] = [i, reach];
      }
      return best;
    }),
  );
  const hull = Float32Array.from([...outermost].flatMap((i) => [...points.subarray(i, i + 3)]));
  const volumeAt = (rotation: Transform): number => boxOf(transformed(rotation, hull)).volume;
  const found = range(STARTS).map((start) => {
    let rotation = start === 0 ? IDENTITY : fromQuaternion(range(4).map(() => normal(random)));
    let volume = volumeAt(rotation);
    for (let step = 16; step > 0.05; step *= 0.93) {
      const next = chain(rotation, ...range(3).map((axis) => turn(axis, random() < 0.6 ? step * normal(random) : 0)));
      for (const tried of [next, ...range(6).map((i) => chain(rotation, turn(i >> 1, i & 1 ? step : -step)))]) {
        const smaller = volumeAt(tried);
        if (smaller < volume) [rotation, volume] = [tried, smaller];
      }
    }
    return { rotation, volume };
  });
  const { rotation, volume } = found.reduce((a, b) => (b.volume < a.volume ? b : a));
  const { sides, centre } = boxOf(transformed(rotation, points));
  const roundAxes = range(3).filter((axis) =>
    [22, 45, 68].every((degrees) => volumeAt(chain(rotation, turn(axis, degrees))) < 1.1 * volume),
  );
  return { frame: chain(rotation, shift(centre.map((value) => -value))), sides, roundAxes };
}
