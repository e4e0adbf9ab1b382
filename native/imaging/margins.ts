import { argMax } from '../statistics/summary';
import { boxHeight, boxWidth, type Box, type GreyImage } from './image';

const SAMPLES_PER_LINE = 256;
/** Grey values this close are one flat colour, as JPEG leaves it. */
const FLAT_TOLERANCE = 2;
const STEP_GREY = 10;
const DEEPEST_DATA_BAR = 0.3;
const DEEPEST_PADDING = 0.45;

/** Where to sample the lines that run along one side of the picture. */
interface Side {
  data: Uint8Array;
  /** The samples of the outermost line. */
  places: Int32Array;
  /** The step in `data` to the next line inward. */
  inward: number;
}

/** The part of the image that is picture: without flat padding, and without a data bar or caption strip. */
export function findPicture({ data, width }: GreyImage, within: Box): Box {
  const box = { ...within };
  const side = (first: number, along: number, length: number, inward: number): Side => {
    const pitch = length / Math.min(SAMPLES_PER_LINE, length);
    const places = new Int32Array(Math.min(SAMPLES_PER_LINE, length)).map((_, i) => first + along * ((i * pitch) | 0));
    return { data, places, inward };
  };
  const row = (y: number, inward: number): Side => side(y * width + box.left, 1, boxWidth(box), inward * width);
  const column = (x: number, inward: number): Side => side(box.top * width + x, width, boxHeight(box), inward);

  box.bottom -= stripDepth(row(box.bottom - 1, -1), boxHeight(within));
  box.top += stripDepth(row(box.top, 1), boxHeight(within));
  box.right -= paddingDepth(column(box.right - 1, -1), boxWidth(within));
  box.left += paddingDepth(column(box.left, 1), boxWidth(within));
  return box;
}

/** Samples of the line that lies `depth` pixels in. */
function lineAt({ data, places, inward }: Side, depth: number): Int32Array {
  return places.map((at) => data[at + depth * inward]);
}

/** Whether nearly all samples change from one line to another. In picture, that is soon known to be false. */
function isStep({ data, places, inward }: Side, outer: number, inner: number): boolean {
  const [toOuter, toInner] = [(outer * inward) | 0, (inner * inward) | 0];
  let possible = places.length;
  for (let i = 0; i < places.length; i++) {
    if (Math.abs(data[places[i] + toInner] - data[places[i] + toOuter]) > STEP_GREY) continue;
    if (--possible < 0.85 * places.length) return false;
  }
  return true;
}

function stripDepth(side: Side, extent: number): number {
  return Math.max(paddingDepth(side, extent), dataBarDepth(side, extent));
}

/** Lines of exactly one value, up to where picture starts along the whole line. A noise-free section has no such line. */
function paddingDepth(side: Side, extent: number): number {
  const [value] = lineAt(side, 0);
  let depth = 0;
  while (depth < DEEPEST_PADDING * extent && lineAt(side, depth).every((sample) => sample === value)) depth++;
  if (depth === 0 || depth >= DEEPEST_PADDING * extent) return 0;
  const stretches = new Set<number>();
  for (let line = depth; line < Math.min(depth + 4, extent / 2); line++) {
    lineAt(side, line).forEach(
      (sample, i, all) => sample !== value && stretches.add(Math.floor((16 * i) / all.length)),
    );
  }
  return stretches.size >= 13 ? depth : 0;
}

/** A strip that is mostly one flat colour and ends in a straight step across the whole image. */
function dataBarDepth(side: Side, extent: number): number {
  const greys = new Uint32Array(256);
  const stride = Math.ceil(extent / 1000);
  let found = 0;
  for (let depth = stride, counted = 0; depth < DEEPEST_DATA_BAR * extent; depth += stride) {
    if (!isStep(side, depth - stride, depth + 1)) continue;
    for (; counted < depth; counted += stride) for (const sample of lineAt(side, counted)) greys[sample]++;
    const ground = argMax(greys);
    const flat = greys
      .subarray(Math.max(0, ground - FLAT_TOLERANCE), ground + FLAT_TOLERANCE + 1)
      .reduce((a, b) => a + b);
    const flatShare = flat / ((side.places.length * depth) / stride);
    const pictureShare =
      lineAt(side, extent >> 1).filter((sample) => Math.abs(sample - ground) <= FLAT_TOLERANCE).length /
      side.places.length;
    if (flatShare >= 0.6 && pictureShare < flatShare / 2) found = depth + 1;
  }
  return found;
}
