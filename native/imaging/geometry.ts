// Measures that need only a shape's runs or its hull. All in pixels.
import type { Runs } from './runs';

interface Moments {
  area: number;
  x: number;
  y: number;
  /** Axes of the ellipse with the same second moments, taking pixels as unit squares. */
  major: number;
  minor: number;
  /** Of the major axis, counter-clockwise on screen from the x axis: 0 up to 180. */
  orientationDeg: number;
  /** Hu's first, third and fourth invariants: how spread out, how three-cornered and how lopsided. */
  hu1: number;
  hu3: number;
  hu4: number;
}

export function momentsOf(shape: Runs): Moments {
  let area = 0;
  let sumX = 0;
  let sumY = 0;
  for (let i = 0; i < shape.length; i += 3) {
    const length = shape[i + 2] - shape[i + 1];
    area += length;
    sumX += (length * (shape[i + 1] + shape[i + 2])) / 2;
    sumY += length * (shape[i] + 0.5);
  }
  const x = sumX / area;
  const y = sumY / area;
  let xx = 0,
    xy = 0,
    yy = 0,
    xxx = 0,
    xxy = 0,
    xyy = 0,
    yyy = 0;
  for (let i = 0; i < shape.length; i += 3) {
    // Integrals of 1, u, u² and u³ along the run.
    const from = shape[i + 1] - x;
    const to = shape[i + 2] - x;
    const u0 = to - from;
    const u1 = (to * to - from * from) / 2;
    const u2 = (to * to * to - from * from * from) / 3;
    const u3 = (to * to * to * to - from * from * from * from) / 4;
    const v = shape[i] + 0.5 - y;
    xx += u2;
    xy += u1 * v;
    yy += u0 * (v * v + 1 / 12);
    xxx += u3;
    xxy += u2 * v;
    xyy += u1 * v * v;
    yyy += u0 * v * v * v;
  }
  const difference = Math.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy);
  const thirdOrder = area * area * area * area * area;
  return {
    area,
    x,
    y,
    major: Math.sqrt((8 * (xx + yy + difference)) / area),
    minor: Math.sqrt((8 * (xx + yy - difference)) / area),
    orientationDeg: ((Math.atan2(-2 * xy, xx - yy) * 90) / Math.PI + 180) % 180,
    hu1: (xx + yy) / (area * area),
    hu3: ((xxx - 3 * xyy) ** 2 + (3 * xxy - yyy) ** 2) / thirdOrder,
    hu4: ((xxx + xyy) ** 2 + (xxy + yyy) ** 2) / thirdOrder,
  };
}

/**
 * The perimeter by Crofton's formula in four directions, which is unbiased for round shapes, and the count of holes
 * by Euler's number. The perimeter includes the rims of holes.
 */
export function boundaryOf(shape: Runs, area: number): { perimeter: number; holes: number } {
  let straight = 0;
  let diagonal = 0;
  let joins = 0;
  for (let i = 0, above = 0; i < shape.length; i += 3) {
    const y = shape[i] - 1;
    const start = shape[i + 1];
    const end = shape[i + 2];
    while (shape[above] < y || (shape[above] === y && shape[above + 2] < start)) above += 3;
    for (let j = above; shape[j] === y && shape[j + 1] <= end; j += 3) {
      joins++;
      straight += Math.max(0, Math.min(end, shape[j + 2]) - Math.max(start, shape[j + 1]));
      diagonal += Math.max(0, Math.min(end, shape[j + 2] + 1) - Math.max(start, shape[j + 1] + 1));
      diagonal += Math.max(0, Math.min(end, shape[j + 2] - 1) - Math.max(start, shape[j + 1] - 1));
    }
  }
  const runs = shape.length / 3;
  const chords = runs + (area - straight) + (2 * area - diagonal) / Math.SQRT2;
  return { perimeter: (Math.PI / 4) * chords, holes: 1 - runs + joins };
}

/** The largest and smallest caliper widths round the pixels' outer corners, from the hull of their centres. */
export function feretDiameters(hull: number[]): { max: number; min: number } {
  const size = hull.length;
  const heightOver = (from: number, to: number, edgeX: number, edgeY: number): number =>
    Math.abs(edgeX * (hull[to + 1] - hull[from + 1]) - edgeY * (hull[to] - hull[from]));
  let longest = 0;
  let min = Infinity;
  let left = hull[0],
    right = left,
    top = hull[1],
    bottom = top;
  // Rotating calipers: as the edge goes round the hull, so does the corner farthest from it.
  for (let i = 0, previous = size - 2, far = 0; i < size; previous = i, i += 2) {
    const edgeX = hull[i] - hull[previous];
    const edgeY = hull[i + 1] - hull[previous + 1];
    while (heightOver(i, (far + 2) % size, edgeX, edgeY) > heightOver(i, far, edgeX, edgeY)) far = (far + 2) % size;
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    if (length > 0)
      min = Math.min(min, (heightOver(i, far, edgeX, edgeY) + Math.abs(edgeX) + Math.abs(edgeY)) / length);
    for (let j = i; j < size; j += 2) {
      const across = Math.abs(hull[j] - hull[i]) + 1;
      const down = Math.abs(hull[j + 1] - hull[i + 1]) + 1;
      if (across * across + down * down > longest) longest = across * across + down * down;
    }
    left = Math.min(left, hull[i]);
    right = Math.max(right, hull[i]);
    top = Math.min(top, hull[i + 1]);
    bottom = Math.max(bottom, hull[i + 1]);
  }
  return { max: Math.sqrt(longest), min: Math.min(min, right - left + 1, bottom - top + 1) };
}
