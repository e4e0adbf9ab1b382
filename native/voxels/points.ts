import { thresholdRuns } from '../imaging/passes';
import { translate, type Runs } from '../imaging/runs';

/** Positions are whole nanometres, so that a point on a voxel's face is exactly on it. */
export const NM_PER_MM = 1e6;
export const SENSORS = ['laser_view', 'plasma', 'melt_pool'] as const;
/** The sensors, and then the exposure's duration. */
export const CHANNELS = SENSORS.length + 1;
/** The cells in which parts are told apart on the plate. */
export const PLATE_CELL_NM = 500_000;

/** The exposures of one layer. */
export interface Points {
  /** x and y of each. */
  places: Int32Array;
  /** `CHANNELS` values for each. */
  values: Float32Array;
}

/** The least and the greatest x and y. */
export type Extent = [left: number, front: number, right: number, back: number];

export function extentOf(places: Int32Array): Extent {
  let left = Infinity,
    front = Infinity,
    right = -Infinity,
    back = -Infinity;
  for (let i = 0; i < places.length; i += 2) {
    if (places[i] < left) left = places[i];
    if (places[i] > right) right = places[i];
    if (places[i + 1] < front) front = places[i + 1];
    if (places[i + 1] > back) back = places[i + 1];
  }
  return [left, front, right, back];
}

export function joinExtents(a: Extent, b: Extent): Extent {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** The cells that hold a point. */
export function footprintOf(places: Int32Array, cellNm = PLATE_CELL_NM): Runs {
  if (places.length === 0) return new Int32Array();
  const [left, front, right, back] = extentOf(places).map((value) => Math.floor(value / cellNm));
  const [width, height] = [right - left + 1, back - front + 1];
  const data = new Uint8Array(width * height);
  for (let i = 0; i < places.length; i += 2)
    data[(Math.floor(places[i + 1] / cellNm) - front) * width + Math.floor(places[i] / cellNm) - left] = 1;
  return translate(thresholdRuns({ width, height, data }, [{ limit: 1, bright: true }])[0], left, front);
}
