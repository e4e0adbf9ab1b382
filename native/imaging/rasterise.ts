import type { Box } from './image';
import { RunWriter, type Runs } from './runs';

export type Point = [x: number, y: number];

export function boxRuns(box: Box): Runs {
  const out = new RunWriter(3 * Math.max(0, box.bottom - box.top));
  for (let y = box.top; y < box.bottom; y++) out.add(y, box.left, box.right);
  return out.finish();
}

/** The pixels whose centres lie inside a polygon, by the even–odd rule. */
export function polygonRuns(corners: Point[]): Runs {
  const out = new RunWriter();
  const heights = corners.map(([, y]) => y);
  const bottom = Math.max(...heights);
  for (let y = Math.floor(Math.min(...heights)); y < bottom; y++) {
    const centre = y + 0.5;
    const crossings: number[] = [];
    for (let i = 0, j = corners.length - 1; i < corners.length; j = i++) {
      const [x0, y0] = corners[j];
      const [x1, y1] = corners[i];
      if (y0 <= centre !== y1 <= centre) crossings.push(x0 + ((centre - y0) / (y1 - y0)) * (x1 - x0));
    }
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) out.add(y, Math.round(crossings[i]), Math.round(crossings[i + 1]));
  }
  return out.finish();
}

/** Sets the pixels of `runs`, which must lie inside the raster. */
export function paintRuns(raster: Uint8Array | Int32Array, width: number, runs: Runs, value: number): void {
  for (let i = 0; i < runs.length; i += 3)
    raster.fill(value, runs[i] * width + runs[i + 1], runs[i] * width + runs[i + 2]);
}
