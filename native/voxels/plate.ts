import { findComponents, shapeAt, shapeCount, splitRegions } from '../imaging/components';
import { momentsOf } from '../imaging/geometry';
import { boxHeight, boxWidth } from '../imaging/image';
import { paintRuns } from '../imaging/rasterise';
import { boundsOf, translate, unionAll, type Runs } from '../imaging/runs';
import { range } from '../statistics/summary';
import { CHANNELS, NM_PER_MM, PLATE_CELL_NM, type Points } from './points';

/** The separate patches of a plate's footprint, from the front row to the back. */
export function findPatches(footprint: Runs): Runs[] {
  const shapes = splitRegions(findComponents(footprint));
  return range(shapeCount(shapes)).map((patch) => shapeAt(shapes, patch));
}

export function centreMm(patch: Runs): [number, number] {
  const { x, y } = momentsOf(patch);
  return [(x * PLATE_CELL_NM) / NM_PER_MM, (y * PLATE_CELL_NM) / NM_PER_MM];
}

/** Returns a function from a place in nm to the index of its patch, or -1. */
export function patchFinder(patches: Runs[]): (x: number, y: number) => number {
  const box = boundsOf(unionAll(patches));
  const [width, height] = [boxWidth(box), boxHeight(box)];
  const owners = new Int32Array(width * height).fill(-1);
  patches.forEach((patch, index) => paintRuns(owners, width, translate(patch, -box.left, -box.top), index));
  return (x, y) => {
    const column = Math.floor(x / PLATE_CELL_NM) - box.left;
    const row = Math.floor(y / PLATE_CELL_NM) - box.top;
    return column < 0 || row < 0 || column >= width || row >= height ? -1 : owners[row * width + column];
  };
}

/** Returns a function that deals a layer's points out to the patches. Points of no patch are left out. */
export function pointDealer(patches: Runs[]): (points: Points) => Points[] {
  const patchAt = patchFinder(patches);
  return ({ places, values }) => {
    const owners = new Int32Array(places.length / 2);
    const counts = new Int32Array(patches.length);
    for (let i = 0; i < owners.length; i++)
      if ((owners[i] = patchAt(places[2 * i], places[2 * i + 1])) >= 0) counts[owners[i]]++;
    const dealt = Array.from(counts, (count) => ({
      places: new Int32Array(2 * count),
      values: new Float32Array(CHANNELS * count),
    }));
    counts.fill(0);
    for (let i = 0; i < owners.length; i++) {
      if (owners[i] < 0) continue;
      const own = dealt[owners[i]];
      const at = counts[owners[i]]++;
      own.places[2 * at] = places[2 * i];
      own.places[2 * at + 1] = places[2 * i + 1];
      for (let channel = 0; channel < CHANNELS; channel++)
        own.values[CHANNELS * at + channel] = values[CHANNELS * i + channel];
    }
    return dealt;
  };
}
