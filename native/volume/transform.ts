import { symmetricEigen } from '../learning/eigen';
import { range, sum } from '../statistics/summary';

/** Three rows of a rotation and a shift: x' = t[0] x + t[1] y + t[2] z + t[3], and so on. */
export type Transform = number[];
export const IDENTITY: Transform = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

export function transformed<Points extends Float32Array | Float64Array>(t: Transform, points: Points): Points {
  const moved = points.slice() as Points;
  for (let i = 0; i < points.length; i += 3) {
    for (let row = 0; row < 3; row++)
      moved[i + row] =
        t[4 * row] * points[i] + t[4 * row + 1] * points[i + 1] + t[4 * row + 2] * points[i + 2] + t[4 * row + 3];
  }
  return moved;
}

/** The first transform is applied first. */
export function chain(...steps: Transform[]): Transform {
  return steps.reduce((first, then) =>
    first.map(
      (_, i) => sum(range(3).map((k) => then[i - (i % 4) + k] * first[4 * k + (i % 4)])) + (i % 4 === 3 ? then[i] : 0),
    ),
  );
}

export function inverse(t: Transform): Transform {
  return t.map((_, i) =>
    i % 4 < 3 ? t[4 * (i % 4) + (i >> 2)] : -sum(range(3).map((k) => t[4 * k + (i >> 2)] * t[4 * k + 3])),
  );
}

export function shift([x, y, z]: number[]): Transform {
  return [1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z];
}

export function fromQuaternion(quaternion: ArrayLike<number>): Transform {
  const [w, x, y, z] = Array.from(quaternion, (value) => value / Math.hypot(...Array.from(quaternion)));
  // prettier-ignore
  return [
    1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y), 0,
    2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x), 0,
    2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y), 0,
  ];
}

export function turn(axis: number, degrees: number): Transform {
  const half = (degrees * Math.PI) / 360;
  return fromQuaternion([Math.cos(half), 0, 0, 0].with(axis + 1, Math.sin(half)));
}

export function degreesBetween(a: Transform, b: Transform): number {
  const trace = sum(a.map((value, i) => (i % 4 < 3 ? value * b[i] : 0)));
  return (Math.acos(Math.max(-1, Math.min(1, (trace - 1) / 2))) * 180) / Math.PI;
}

function centroid(points: ArrayLike<number>): number[] {
  const total = [0, 0, 0];
  for (let i = 0; i < points.length; i++) total[i % 3] += (3 * points[i]) / points.length;
  return total;
}

/** The rigid motion that brings paired points closest, by Horn's quaternions. Null where they lie on one line. */
export function bestFit(from: ArrayLike<number>, to: ArrayLike<number>): Transform | null {
  const [a, b] = [centroid(from), centroid(to)];
  const s = new Float64Array(9);
  for (let i = 0; i < from.length; i += 3)
    for (let k = 0; k < 9; k++) s[k] += (from[i + ((k / 3) | 0)] - a[(k / 3) | 0]) * (to[i + (k % 3)] - b[k % 3]);
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz] = s;
  const { values, vectors } = symmetricEigen([
    [xx + yy + zz, yz - zy, zx - xz, xy - yx],
    [yz - zy, xx - yy - zz, xy + yx, zx + xz],
    [zx - xz, xy + yx, yy - xx - zz, yz + zy],
    [xy - yx, zx + xz, yz + zy, zz - xx - yy],
  ]);
  return values[0] - values[1] > 1e-6 * values[0]
    ? chain(shift(a.map((value) => -value)), fromQuaternion(vectors[0]), shift(b))
    : null;
}
