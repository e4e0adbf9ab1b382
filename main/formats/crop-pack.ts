// The grey surroundings of every defect of one analysis, in one cached file: a table of offsets, then the pixels.
// Labelling reads from here, so that the next defect never waits for a mosaic to be decoded.
import { open, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shapeAt, shapeCount, type Shapes } from '../../native/imaging/components';
import { boxHeight, boxWidth, type GreyImage } from '../../native/imaging/image';
import { boundsOf, type Runs } from '../../native/imaging/runs';
import { hashInName, writeWhole } from './stored-files';

const SMALLEST_WINDOW_PX = 48;
const LARGEST_SIDE = 224;
const OUTSIDE_GREY = 32;

/** A square of the micrograph, in which each stored pixel stands for `step` × `step` of the image's. */
export interface CropWindow {
  left: number;
  top: number;
  side: number;
  step: number;
}

export function cropWindow(shape: Runs): CropWindow {
  const box = boundsOf(shape);
  const span = Math.max(SMALLEST_WINDOW_PX, Math.ceil(1.8 * Math.max(boxWidth(box), boxHeight(box))));
  const step = Math.ceil(span / LARGEST_SIDE);
  const side = Math.ceil(span / step);
  return {
    left: (box.left + box.right - side * step) >> 1,
    top: (box.top + box.bottom - side * step) >> 1,
    side,
    step,
  };
}

export function cropPackPath(projectDir: string, resultFile: string): string {
  return join(projectDir, 'cache', 'crops', `${hashInName(resultFile)}.bin`);
}

export async function writeCropPack(path: string, image: GreyImage, defects: Shapes): Promise<void> {
  const windows = Array.from({ length: shapeCount(defects) }, (_, defect) => cropWindow(shapeAt(defects, defect)));
  const offsets = new Float64Array(windows.length + 1).fill(8 * (windows.length + 1), 0, 1);
  windows.forEach(({ side }, defect) => (offsets[defect + 1] = offsets[defect] + side * side));
  function* chunks(): Generator<Uint8Array> {
    yield new Uint8Array(offsets.buffer);
    for (let first = 0; first < windows.length; first += 256) {
      const batch = windows.slice(first, first + 256);
      const pixels = new Uint8Array(offsets[first + batch.length] - offsets[first]).fill(OUTSIDE_GREY);
      batch.forEach((window, i) => cutCrop(image, window, pixels.subarray(offsets[first + i] - offsets[first])));
      yield pixels;
    }
  }
  await writeWhole(path, (unfinished) => writeFile(unfinished, chunks()), { sync: false });
}

function cutCrop({ width, height, data }: GreyImage, { left, top, side, step }: CropWindow, out: Uint8Array): void {
  for (let row = 0; row < side; row++) {
    const y = top + row * step + (step >> 1);
    if (y < 0 || y >= height) continue;
    for (let column = 0, x = left + (step >> 1); column < side; column++, x += step) {
      if (x >= 0 && x < width) out[row * side + column] = data[y * width + x];
    }
  }
}

/** Null where the file is missing or cut short, and must be made again. */
export async function readCrops(path: string, defects: number[]): Promise<Uint8Array[] | null> {
  const file = await open(path).catch(() => null);
  if (!file) return null;
  try {
    const crops = [];
    for (const defect of defects) {
      const { buffer: ends } = await file.read(new Float64Array(2), 0, 16, 8 * defect);
      const length = ends[1] - ends[0];
      if (!ends.every(Number.isSafeInteger) || ends[0] < 0 || length <= 0 || length > LARGEST_SIDE ** 2) return null;
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, ends[0]);
      if (bytesRead < length) return null;
      crops.push(buffer);
    }
    return crops;
  } finally {
    await file.close();
  }
}
