// Many defect windows in two flat arrays.
import { shapeAt, shapeCount, type Shapes } from '../imaging/components';
import { windowSteps } from '../imaging/defect-window';
import type { PixelSize } from '../imaging/image';
import { concatenate } from '../parallel';
import { range } from '../statistics/summary';

/** Window i has the steps from `steps[starts[i]]` to `steps[starts[i + 1]]`, as from `windowSteps`. */
export interface Windows {
  steps: Float32Array;
  starts: Int32Array;
}

export function packWindows(windows: ArrayLike<number>[]): Windows {
  const starts = new Int32Array(windows.length + 1);
  windows.forEach((steps, i) => (starts[i + 1] = starts[i] + steps.length));
  const steps = new Float32Array(starts[windows.length]);
  windows.forEach((own, i) => steps.set(own, starts[i]));
  return { steps, starts };
}

export function pickWindows({ steps, starts }: Windows, rows: number[]): Windows {
  return packWindows(rows.map((row) => steps.subarray(starts[row], starts[row + 1])));
}

export function joinWindows(parts: Windows[]): Windows {
  const starts = [0];
  for (const part of parts) {
    const offset = starts[starts.length - 1];
    for (const start of part.starts.subarray(1)) starts.push(offset + start);
  }
  return {
    steps: concatenate(
      Float32Array,
      parts.map(({ steps }) => steps),
    ),
    starts: new Int32Array(starts),
  };
}

export function windowsOf({ shapes, pixel }: { shapes: Shapes; pixel: PixelSize | null }): Windows {
  return packWindows(range(shapeCount(shapes)).map((defect) => windowSteps(shapeAt(shapes, defect), pixel)));
}
