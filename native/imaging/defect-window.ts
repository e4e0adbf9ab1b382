import { fillHoles } from './components';
import { boundaryOf, momentsOf } from './geometry';
import type { PixelSize } from './image';
import { seek, type Runs } from './runs';

/** The micrograph paper centres each defect in a window of 0.2 mm, which was 360 of its pixels, and shrinks that to 100. */
export const PAPER_UM_PER_PX = 0.55812;
export const WINDOW_PX = 360;
export const WINDOW_SIDE = 100;
/** Cells are numbered with one spare column, so that no run's end is the next row's start. */
export const WINDOW_PITCH = WINDOW_SIDE + 1;

/** The filled shape in the paper's window, as (start, end) pairs of cell numbers. Without a scale the window is 360 px. */
export function windowRuns(shape: Runs, pixel: PixelSize | null): number[] {
  const filled = boundaryOf(shape, 0).holes > 0 ? fillHoles(shape) : shape;
  const centre = momentsOf(filled);
  const cellX = (WINDOW_PX / WINDOW_SIDE) * (pixel ? PAPER_UM_PER_PX / pixel.umPerPx : 1);
  const cellY = cellX / (pixel?.aspect ?? 1);
  const toCell = (x: number): number => Math.min(WINDOW_SIDE, Math.max(0, Math.round((x - centre.x) / cellX + WINDOW_SIDE / 2)));
  const ends: number[] = [];
  const firstRow = Math.max(0, Math.floor((filled[0] - centre.y) / cellY + WINDOW_SIDE / 2));
  for (let row = firstRow; row < WINDOW_SIDE; row++) {
    const y = Math.floor(centre.y + (row + 0.5 - WINDOW_SIDE / 2) * cellY);
    if (y > filled[filled.length - 3]) break;
    for (let i = seek(filled, -(2 ** 30), y); filled[i] === y; i += 3) {
      const [start, end] = [toCell(filled[i + 1]), toCell(filled[i + 2])];
      if (end > start) ends.push(row * WINDOW_PITCH + start, row * WINDOW_PITCH + end);
    }
  }
  return ends;
}
