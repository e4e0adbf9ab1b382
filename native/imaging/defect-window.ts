import { clamp } from '../statistics/summary';
import { fillHoles } from './components';
import { boundaryOf, momentsOf } from './geometry';
import type { PixelSize } from './image';
import type { Runs } from './runs';

/** The micrograph paper centres each defect in a window of 0.2 mm, which was 360 of its pixels, and shrinks that to 100. */
export const PAPER_UM_PER_PX = 0.55812;
export const WINDOW_PX = 360;
export const WINDOW_SIDE = 100;
/** Cells are numbered with one spare column, so that a row's last step down stays in its row. */
export const WINDOW_PITCH = WINDOW_SIDE + 1;

/**
 * The filled shape in the paper's window, each cell as grey as it is covered. Without a scale the window is 360 px.
 * Only the steps from one cell to the next are given, as (cell, rise) pairs: nearly all cells equal their neighbour.
 */
export function windowSteps(shape: Runs, pixel: PixelSize | null): number[] {
  const filled = boundaryOf(shape, 0).holes > 0 ? fillHoles(shape) : shape;
  const centre = momentsOf(filled);
  const cellX = (WINDOW_PX / WINDOW_SIDE) * (pixel ? PAPER_UM_PER_PX / pixel.umPerPx : 1);
  const cellY = cellX / (pixel?.aspect ?? 1);
  const across = (x: number): number => clamp((x - centre.x) / cellX + WINDOW_SIDE / 2, 0, WINDOW_SIDE);
  const down = (y: number): number => clamp((y - centre.y) / cellY + WINDOW_SIDE / 2, 0, WINDOW_SIDE);
  const touched: number[] = [];
  const rise = (row: number, place: number, by: number): void => {
    const cell = row * WINDOW_PITCH + Math.floor(place);
    rises[cell] += by * (1 - (place % 1));
    rises[cell + 1] += by * (place % 1);
    touched.push(cell, cell + 1);
  };
  for (let i = 0; i < filled.length; i += 3) {
    const [top, bottom] = [down(filled[i]), down(filled[i] + 1)];
    for (let row = Math.floor(top); row < bottom; row++) {
      const share = Math.min(bottom, row + 1) - Math.max(top, row);
      rise(row, across(filled[i + 1]), share);
      rise(row, across(filled[i + 2]), -share);
    }
  }
  const steps: number[] = [];
  for (const cell of touched) {
    if (Math.abs(rises[cell]) > 1e-9) steps.push(cell, rises[cell]);
    rises[cell] = 0;
  }
  return steps;
}

const rises = new Float64Array(WINDOW_PITCH * WINDOW_SIDE + 1);
