import { argMax } from '../statistics/summary';
import type { Box, GreyImage } from './image';

const SAMPLES_PER_LINE = 256;
/** Grey values this close are one flat colour, as JPEG leaves it. */
const FLAT_TOLERANCE = 2;
const STEP_GREY = 10;
const DEEPEST_DATA_BAR = 0.3;
const DEEPEST_PADDING = 0.45;

/** Samples of the line that lies `depth` pixels in from one side. */
type Side = (depth: number) => Uint8Array;

/** The part of the image that is picture: without flat padding, and without a data bar or caption strip. */
export function findPicture(image: GreyImage, within: Box): Box {
  const box = { ...within };
  const line = (first: number, step: number, length: number): Uint8Array => {
    const samples = new Uint8Array(Math.min(SAMPLES_PER_LINE, length));
    const pitch = length / samples.length;
    for (let i = 0; i < samples.length; i++) samples[i] = image.data[first + step * ((i * pitch) | 0)];
    return samples;
  };
  const row = (y: number): Uint8Array => line(y * image.width + box.left, 1, box.right - box.left);
  const column = (x: number): Uint8Array => line(box.top * image.width + x, image.width, box.bottom - box.top);

  const height = box.bottom - box.top;
  box.bottom -= stripDepth((depth) => row(box.bottom - 1 - depth), height);
  box.top += stripDepth((depth) => row(box.top + depth), height);
  const width = box.right - box.left;
  box.right -= paddingDepth((depth) => column(box.right - 1 - depth), width);
  box.left += paddingDepth((depth) => column(box.left + depth), width);
  return box;
}

function stripDepth(side: Side, extent: number): number {
  return Math.max(paddingDepth(side, extent), dataBarDepth(side, extent));
}

/** Lines of exactly one value, up to where picture starts along the whole line. A noise-free section has no such line. */
function paddingDepth(side: Side, extent: number): number {
  const [value] = side(0);
  let depth = 0;
  while (depth < DEEPEST_PADDING * extent && side(depth).every((sample) => sample === value)) depth++;
  if (depth === 0 || depth >= DEEPEST_PADDING * extent) return 0;
  const stretches = new Set<number>();
  for (let line = depth; line < Math.min(depth + 4, extent / 2); line++) {
    side(line).forEach((sample, i, all) => sample !== value && stretches.add(Math.floor((16 * i) / all.length)));
  }
  return stretches.size >= 13 ? depth : 0;
}

/** A strip that is mostly one flat colour and ends in a straight step across the whole image. */
function dataBarDepth(side: Side, extent: number): number {
  const greys = new Uint32Array(256);
  const stride = Math.ceil(extent / 1000);
  let found = 0;
  for (let depth = stride; depth < DEEPEST_DATA_BAR * extent; depth += stride) {
    const outer = side(depth - stride);
    const inner = side(depth + 1);
    let steps = 0;
    for (let i = 0; i < outer.length; i++) {
      greys[outer[i]]++;
      if (Math.abs(inner[i] - outer[i]) > STEP_GREY) steps++;
    }
    if (steps < 0.85 * outer.length) continue;
    const ground = argMax(greys);
    const flat = greys
      .subarray(Math.max(0, ground - FLAT_TOLERANCE), ground + FLAT_TOLERANCE + 1)
      .reduce((a, b) => a + b);
    const flatShare = flat / ((outer.length * depth) / stride);
    const pictureShare =
      side(extent >> 1).filter((sample) => Math.abs(sample - ground) <= FLAT_TOLERANCE).length / outer.length;
    if (flatShare >= 0.6 && pictureShare < flatShare / 2) found = depth + 1;
  }
  return found;
}
