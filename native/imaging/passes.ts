// Whole-image passes. Each copies a band of rows into the SIMD kernels' memory, small enough to stay in the cache.
import { floatsIn, kernels, scratch } from '../simd/kernels';
import type { GreyImage } from './image';
import { RunWriter, type Runs } from './runs';

export const BLOCK_BITS = 4;
/** Limits are constant on square blocks of this side. */
export const BLOCK_PX = 1 << BLOCK_BITS;
const CHUNK_SAMPLES = 1 << 17;
const SEARCHED_SAMPLES = 1 << 14;

export interface Cut {
  /** A grey value, or a multiple of the local level where `levels` is given. */
  limit: number;
  /** One level for each block, row by row. */
  levels?: Float32Array;
  /** Take the pixels at and above the limit, instead of those below. */
  bright?: boolean;
}

/** The runs of several thresholds, from one read of the image. */
export function thresholdRuns(image: GreyImage, cuts: Cut[]): Runs[] {
  const { width, height, data } = image;
  const blocksX = Math.ceil(width / BLOCK_PX);
  const { band, ownLevels, limits, ranges, list, out } = scratch({
    band: width * BLOCK_PX,
    ownLevels: 4 * blocksX,
    limits: blocksX,
    ranges: 2 * width + 64,
    list: blocksX,
    out: 6 * (width + 1) * BLOCK_PX,
  });
  const writers = cuts.map(() => new RunWriter());
  for (let y = 0; y < height; y += BLOCK_PX) {
    const rows = Math.min(BLOCK_PX, height - y);
    band.set(data.subarray(y * width, (y + rows) * width));
    const pixels = [band.byteOffset, width, rows, ranges.byteOffset];
    kernels.columnRanges(...pixels);
    const ownBlocks = [(y / BLOCK_PX) * blocksX, (y / BLOCK_PX + 1) * blocksX];
    for (const [index, { limit, levels, bright = false }] of cuts.entries()) {
      if (levels) {
        floatsIn(ownLevels).set(levels.subarray(...ownBlocks));
        kernels.scaleLimits(ownLevels.byteOffset, blocksX, limit, limits.byteOffset);
      } else limits.fill(limit);
      const length = kernels.thresholdRuns(
        ...pixels,
        y,
        limits.byteOffset,
        Number(bright),
        list.byteOffset,
        out.byteOffset,
      );
      writers[index].append(new Int32Array(out.buffer, out.byteOffset, length));
    }
  }
  return writers.map((writer) => writer.finish());
}

/** A 5 × 5 Gaussian blur, equal to OpenCV's to the last bit. Images under 3 px a side are returned as they are. */
export function gaussianBlur(image: GreyImage): GreyImage {
  const { width, height } = image;
  if (width < 3 || height < 3) return image;
  const data = new Uint8Array(width * height);
  const { band, sums, out } = scratch({ band: width * (BLOCK_PX + 4), sums: 2 * (width + 4), out: width * BLOCK_PX });
  for (let y = 0; y < height; y += BLOCK_PX) {
    const rows = Math.min(BLOCK_PX, height - y);
    for (let row = -2; row < rows + 2; row++) {
      const mirrored = height - 1 - Math.abs(height - 1 - Math.abs(y + row));
      band.set(image.data.subarray(mirrored * width, (mirrored + 1) * width), (row + 2) * width);
    }
    kernels.gaussianRows(band.byteOffset, width, rows, sums.byteOffset, out.byteOffset);
    data.set(out.subarray(0, rows * width), y * width);
  }
  return { width, height, data };
}

/** Drops the `shift` lowest bits of each sample, rounding. */
export function narrowSamples(samples: Uint16Array, shift: number): Uint8Array {
  const data = new Uint8Array(samples.length);
  const { wide, out } = scratch({ wide: 2 * CHUNK_SAMPLES, out: CHUNK_SAMPLES });
  for (let at = 0; at < samples.length; at += CHUNK_SAMPLES) {
    const chunk = samples.subarray(at, at + CHUNK_SAMPLES);
    new Uint16Array(wide.buffer, wide.byteOffset).set(chunk);
    kernels.narrowSamples(wide.byteOffset, chunk.length, shift, out.byteOffset);
    data.set(out.subarray(0, chunk.length), at);
  }
  return data;
}

/** The grey values in ascending order if there are at most two, and otherwise null. */
export function fewValues(data: Uint8Array): number[] | null {
  const { band } = scratch({ band: SEARCHED_SAMPLES });
  const first = data[0];
  let second = first;
  for (let at = 0; at < data.length;) {
    const chunk = data.subarray(at, at + SEARCHED_SAMPLES);
    band.set(chunk);
    const other = kernels.findOther(band.byteOffset, chunk.length, first, second);
    at += other;
    if (other === chunk.length) continue;
    if (second !== first) return null;
    second = chunk[other];
  }
  return first === second ? [first] : [Math.min(first, second), Math.max(first, second)];
}
