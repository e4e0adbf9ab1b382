import type { Box } from './image';
import type { Runs } from './runs';

// The eight neighbours, counter-clockwise on screen from the east.
const STEP_X = [1, 1, 0, -1, -1, -1, 0, 1];
const STEP_Y = [0, -1, -1, -1, 0, 1, 1, 1];

/** The offset of each row's first run, with one more entry for the end. A connected shape has no empty row. */
function rowOffsets(shape: Runs, box: Box): number[] {
  const offsets = [0];
  for (let i = 3; i < shape.length; i += 3) if (shape[i] !== shape[i - 3]) offsets.push(i);
  while (offsets.length <= box.bottom - box.top) offsets.push(shape.length);
  return offsets;
}

/**
 * The corners of a connected shape's outer border, as x, y pairs of pixel indices: the points and the order of
 * OpenCV's `findContours` with `CHAIN_APPROX_SIMPLE`. Following runs instead of a bitmap keeps a long diagonal
 * scratch as cheap as its outline.
 */
export function outerContour(shape: Runs, box: Box): number[] {
  const offsets = rowOffsets(shape, box);
  const isSet = (x: number, y: number): boolean => {
    if (y < box.top || y >= box.bottom) return false;
    let low = offsets[y - box.top];
    let high = offsets[y - box.top + 1];
    while (high - low > 3) {
      const middle = low + 3 * (((high - low) / 6) | 0);
      if (shape[middle + 1] <= x) low = middle;
      else high = middle;
    }
    return shape[low + 1] <= x && x < shape[low + 2];
  };

  const startX = shape[1];
  const startY = shape[0];
  // The border ends at the first neighbour clockwise from the west.
  let back = 3;
  while (back !== 4 && !isSet(startX + STEP_X[back], startY + STEP_Y[back])) back = (back + 7) & 7;
  if (back === 4) return [startX, startY];
  const lastX = startX + STEP_X[back];
  const lastY = startY + STEP_Y[back];

  const corners: number[] = [];
  for (let x = startX, y = startY; ;) {
    let direction = (back + 1) & 7;
    while (!isSet(x + STEP_X[direction], y + STEP_Y[direction])) direction = (direction + 1) & 7;
    if (direction !== (back ^ 4)) corners.push(x, y);
    const wasLast = x === lastX && y === lastY;
    x += STEP_X[direction];
    y += STEP_Y[direction];
    if (wasLast && x === startX && y === startY) return corners;
    back = direction ^ 4;
  }
}
