// Square fields of one area, calculated after ASTM E1245.
import { shapeAt, shapeCount, type Shapes } from '../imaging/components';
import type { Box, PixelSize } from '../imaging/image';
import { boundsOf, type Runs } from '../imaging/runs';

const SMALLEST_SIDE_PX = 8;

interface Field {
  box: Box;
  porosityPercent: number;
  /** The size of the largest defect whose centre lies in it, or 0. */
  largest: number;
}

interface FieldDefects {
  shapes: Shapes;
  xPx: Float64Array;
  yPx: Float64Array;
  /** NaN leaves a defect out. */
  sizes: Float64Array;
}

/** The cells of a centred grid that lie wholly inside the examined region. */
export function fieldsOf(
  examined: Runs,
  { shapes, xPx, yPx, sizes }: FieldDefects,
  pixel: PixelSize,
  areaMm2: number,
): Field[] {
  const [width, height] = [1, pixel.aspect].map((stretch) =>
    Math.round((1000 * Math.sqrt(areaMm2)) / (pixel.umPerPx * stretch)),
  );
  if (examined.length === 0 || Math.min(width, height) < SMALLEST_SIDE_PX) return [];
  const bounds = boundsOf(examined);
  const [columns, rows] = [
    Math.floor((bounds.right - bounds.left) / width),
    Math.floor((bounds.bottom - bounds.top) / height),
  ];
  const [left, top] = [
    (bounds.left + bounds.right - columns * width) >> 1,
    (bounds.top + bounds.bottom - rows * height) >> 1,
  ];
  const cellAt = (x: number, y: number): number => {
    const [column, row] = [Math.floor((x - left) / width), Math.floor((y - top) / height)];
    return column < 0 || column >= columns || row < 0 || row >= rows ? -1 : row * columns + column;
  };
  const addAreas = (runs: Runs, areas: Float64Array): void => {
    for (let i = 0; i < runs.length; i += 3) {
      for (let x = runs[i + 1], end; x < runs[i + 2]; x = end) {
        end = Math.min(runs[i + 2], left + width * (Math.floor((x - left) / width) + 1));
        const cell = cellAt(x, runs[i]);
        if (cell >= 0) areas[cell] += end - x;
      }
    }
  };
  const [inside, porous, largest] = [0, 1, 2].map(() => new Float64Array(columns * rows));
  addAreas(examined, inside);
  for (let defect = 0; defect < shapeCount(shapes); defect++) {
    if (Number.isNaN(sizes[defect])) continue;
    addAreas(shapeAt(shapes, defect), porous);
    const cell = cellAt(xPx[defect], yPx[defect]);
    if (cell >= 0) largest[cell] = Math.max(largest[cell], sizes[defect]);
  }
  return [...inside.keys()]
    .filter((cell) => inside[cell] === width * height)
    .map((cell) => {
      const [x, y] = [left + width * (cell % columns), top + height * Math.floor(cell / columns)];
      return {
        box: { left: x, top: y, right: x + width, bottom: y + height },
        porosityPercent: (100 * porous[cell]) / inside[cell],
        largest: largest[cell],
      };
    });
}
