import { clamp } from '../statistics/summary';
import { boxHeight, boxWidth, type Box } from './image';

/** The metal's grey on a coarse grid over `box`, carried on under pores and resin. */
export interface Shading {
  box: Box;
  columns: number;
  rows: number;
  levels: number[];
}

/** The metal's grey at a point, by bilinear interpolation between the centres of the cells. */
export function levelAt({ box, columns, rows, levels }: Shading, x: number, y: number): number {
  const across = clamp(((x - box.left) / boxWidth(box)) * columns - 0.5, 0, columns - 1);
  const down = clamp(((y - box.top) / boxHeight(box)) * rows - 0.5, 0, rows - 1);
  const [left, right] = [Math.floor(across), Math.ceil(across)];
  const inRow = (row: number): number =>
    levels[row * columns + left] * (1 - (across - left)) + levels[row * columns + right] * (across - left);
  return inRow(Math.floor(down)) * (1 - (down % 1)) + inRow(Math.ceil(down)) * (down % 1);
}
