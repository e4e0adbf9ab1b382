import { argMax } from '../statistics/summary';

/** OpenCV's measures of an outer contour, in pixels. The contour joins pixel centres, so it is half a pixel inside. */
interface ContourFeatures {
  area: number;
  perimeter: number;
  /** Contour area over hull area; 1 for a line or a point. */
  solidity: number;
  /** The depth of each convexity defect. */
  depths: number[];
  /** The corners of the convex hull, as x, y pairs. */
  hull: number[];
}

/** OpenCV gives depths in whole steps of this many to the pixel. */
const DEPTH_STEPS = 256;

/** `corners` are those of `outerContour`. */
export function contourFeatures(corners: number[]): ContourFeatures {
  const places = hullPlaces(corners);
  const hull: number[] = [];
  for (const at of places) hull.push(corners[at], corners[at + 1]);
  const area = polygonArea(corners);
  const hullArea = polygonArea(hull);
  return {
    area,
    perimeter: polygonLength(corners),
    solidity: hullArea > 0 ? area / hullArea : 1,
    depths:
      places.length >= 3
        ? dentDepths(
            corners,
            places.toSorted((a, b) => a - b),
          )
        : [],
    hull,
  };
}

function polygonArea(corners: number[]): number {
  let twice = 0;
  for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
    twice += corners[j] * corners[i + 1] - corners[i] * corners[j + 1];
  }
  return Math.abs(twice) / 2;
}

/** Each side in single precision, as OpenCV has it. */
function polygonLength(corners: number[]): number {
  let length = 0;
  for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
    const across = corners[i] - corners[j];
    const down = corners[i + 1] - corners[j + 1];
    length += Math.fround(Math.sqrt(across * across + down * down));
  }
  return length;
}

/** Where in `corners` the hull's corners are: a monotone chain down the rows' left ends and up their right ends. */
function hullPlaces(corners: number[]): number[] {
  const lefts: number[] = [];
  const rights: number[] = [];
  const lastVisits = new Map<number, number>();
  for (let at = 0; at < corners.length; at += 2) {
    const row = corners[at + 1] - corners[1];
    while (lefts.length <= row) {
      lefts.push(-1);
      rights.push(-1);
    }
    if (lefts[row] < 0) lefts[row] = rights[row] = at;
    else if (corners[at] < corners[lefts[row]]) lefts[row] = at;
    else if (corners[at] > corners[rights[row]]) rights[row] = at;
    else if (corners[at] === corners[lefts[row]]) lastVisits.set(lefts[row], at);
    else if (corners[at] === corners[rights[row]]) lastVisits.set(rights[row], at);
  }
  const places: number[] = [];
  const reach = (at: number, kept: number): void => {
    if (at < 0 || at === places[places.length - 1]) return;
    while (places.length > kept && turn(corners, places[places.length - 2], places[places.length - 1], at) >= 0)
      places.pop();
    places.push(at);
  };
  for (let row = 0; row < lefts.length; row++) reach(lefts[row], 1);
  reach(rights[rights.length - 1], places.length);
  const kept = places.length;
  for (let row = rights.length - 2; row >= 0; row--) reach(rights[row], kept);
  reach(0, kept);
  if (places.length > 1) places.pop();
  return lastVisits.size === 0 ? places : chooseVisits(corners, places, lastVisits);
}

/**
 * A contour passes twice through the tip of a thin V. OpenCV, which sweeps in from the left and from the right, takes
 * the later pass on the hull's left flanks and at its right end. The choice decides which side a dent belongs to.
 */
function chooseVisits(corners: number[], places: number[], lastVisits: Map<number, number>): number[] {
  const byX = places.toSorted((a, b) => corners[a] - corners[b] || corners[a + 1] - corners[b + 1]);
  const bottom = argMax(places.map((at) => corners[at + 1]));
  return places.map((at, i) => {
    const isLater = at === byX.at(-1) || (i > 0 && i < bottom && at !== byX[0]);
    return isLater ? (lastVisits.get(at) ?? at) : at;
  });
}

/** Twice the signed area of three corners. Negative for a turn the way the contour goes round. */
function turn(corners: number[], a: number, b: number, c: number): number {
  return (
    (corners[b] - corners[a]) * (corners[c + 1] - corners[a + 1]) -
    (corners[b + 1] - corners[a + 1]) * (corners[c] - corners[a])
  );
}

/** For each side of the hull that the contour leaves, how far it gets from it. */
function dentDepths(corners: number[], places: number[]): number[] {
  const depths: number[] = [];
  for (let i = 0, from = places[places.length - 1]; i < places.length; from = places[i++]) {
    const to = places[i];
    let farthest = 0;
    for (let at = from; (at = at + 2 < corners.length ? at + 2 : 0) !== to;)
      farthest = Math.max(farthest, Math.abs(turn(corners, from, to, at)));
    if (farthest === 0) continue;
    const side = Math.sqrt((corners[to] - corners[from]) ** 2 + (corners[to + 1] - corners[from + 1]) ** 2);
    depths.push(Math.round((DEPTH_STEPS * farthest) / side) / DEPTH_STEPS);
  }
  return depths;
}
