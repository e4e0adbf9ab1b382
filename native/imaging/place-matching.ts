import { shapeAt, shapeCount, type Shapes } from './components';
import { boxesOverlap } from './image';
import { areaOf, boundsOf, intersect, rowsOf, type Runs } from './runs';

/** A piece with less than this share of the whole is a crumb, and makes neither a split nor a merge. */
const CRUMB = 0.15;
/** A defect that keeps less than this share of its pixels, or gains as many times more, has become something else. */
const SAME_SHARE = 0.4;
const CELL_PX = 256;

/** What has become of a labelled place in another segmentation. Only `same` carries the label over. */
export interface Match {
  outcome: 'same' | 'split' | 'merged' | 'changed' | 'vanished';
  defects: number[];
}

/** Matches places to defects by the pixels that they share. */
export function matchPlaces(places: Runs[], defects: Shapes): Match[] {
  const overlapsOf = overlapFinder(defects);
  const overlaps = places.map(overlapsOf);
  const placesOn = new Map<number, number[]>();
  overlaps.forEach((own, place) =>
    own.forEach(({ defect }) => placesOn.set(defect, [...(placesOn.get(defect) ?? []), place])),
  );

  return overlaps.map((own, place): Match => {
    if (own.length === 0) return { outcome: 'vanished', defects: [] };
    const sharedPx = own.reduce((total, overlap) => total + overlap.sharedPx, 0);
    const pieces = own.filter((overlap) => overlap.sharedPx >= CRUMB * sharedPx);
    if (pieces.length !== 1)
      return { outcome: 'split', defects: (pieces.length > 0 ? pieces : own).map(({ defect }) => defect) };
    const [{ defect }] = pieces;
    const shape = shapeAt(defects, defect);
    const [placePx, defectPx] = [areaOf(places[place]), areaOf(shape)];
    if (sharedPx >= 0.9 * Math.max(placePx, defectPx)) return { outcome: 'same', defects: [defect] };
    const isApart = (other: number): boolean =>
      intersect(places[other], places[place]).length === 0 &&
      areaOf(intersect(places[other], shape)) >= CRUMB * sharedPx;
    if (placesOn.get(defect)?.some(isApart) || hasGrownALobe(places[place], shape))
      return { outcome: 'merged', defects: [defect] };
    return { outcome: sharedPx >= SAME_SHARE * Math.max(placePx, defectPx) ? 'same' : 'changed', defects: [defect] };
  });
}

/** A threshold moves an outline evenly. Growth on one side only is a neighbour, labelled or not, that has joined. */
function hasGrownALobe(place: Runs, shape: Runs): boolean {
  const [before, after] = [boundsOf(place), boundsOf(shape)];
  const growth = [
    before.left - after.left,
    before.top - after.top,
    after.right - before.right,
    after.bottom - before.bottom,
  ];
  const extent = Math.max(before.right - before.left, before.bottom - before.top);
  return areaOf(shape) > 1.3 * areaOf(place) && Math.max(...growth) - Math.min(...growth) > Math.max(3, 0.35 * extent);
}

function overlapFinder(defects: Shapes): (place: Runs) => { defect: number; sharedPx: number }[] {
  const boxes = Array.from({ length: shapeCount(defects) }, (_, defect) => boundsOf(shapeAt(defects, defect)));
  const cellsOf = (box: (typeof boxes)[number]): number[] => {
    const cells = [];
    for (let y = Math.floor(box.top / CELL_PX); y * CELL_PX < box.bottom; y++) {
      for (let x = Math.floor(box.left / CELL_PX); x * CELL_PX < box.right; x++) cells.push(y * 65_536 + x);
    }
    return cells;
  };
  const grid = new Map<number, number[]>();
  boxes.forEach((box, defect) => {
    for (const cell of cellsOf(box)) if (grid.get(cell)?.push(defect) === undefined) grid.set(cell, [defect]);
  });
  return (place) => {
    const box = boundsOf(place);
    return [...new Set(cellsOf(box).flatMap((cell) => grid.get(cell) ?? []))]
      .filter((defect) => boxesOverlap(box, boxes[defect]))
      .map((defect) => ({
        defect,
        sharedPx: areaOf(intersect(place, rowsOf(shapeAt(defects, defect), box.top, box.bottom))),
      }))
      .filter(({ sharedPx }) => sharedPx > 0);
  };
}
