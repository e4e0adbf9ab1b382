import { argMax, clamp, histogramQuantile, sum } from '../statistics/summary';
import type { GreyImage } from './image';
import { BLOCK_BITS, BLOCK_PX } from './passes';
import { areaOf, type Runs } from './runs';

/** Histograms of shading-corrected grey have this many bins from black to the metal's grey. */
const BINS_PER_METAL = 100;
const BINS = 160;
const MOST_SAMPLES = 300_000;
/** Threshold sensitivity is the porosity this far below and above the threshold, as a share of the metal's grey. */
export const SENSITIVITY_STEP = 0.1;
/** Taken where there is no dark peak to place the threshold by. */
const PORE_FREE_THRESHOLD = 0.6;
const HIGHEST_THRESHOLD = 0.8;

/** Otsu's threshold: the last bin of the darker class. `gap` is how many empty bins follow it. */
export function thresholdOtsu(counts: Uint32Array): { bin: number; gap: number } {
  const total = sum(counts);
  const moment = counts.reduce((subtotal, count, bin) => subtotal + count * bin, 0);
  let [best, bestVariance, below, belowMoment] = [0, 0, 0, 0];
  for (let bin = 0; bin < counts.length; bin++) {
    below += counts[bin];
    belowMoment += counts[bin] * bin;
    if (below === 0 || below === total) continue;
    const variance = below * (total - below) * (belowMoment / below - (moment - belowMoment) / (total - below)) ** 2;
    if (variance > bestVariance) [best, bestVariance] = [bin, variance];
  }
  return {
    bin: best,
    gap: Math.max(
      0,
      counts.subarray(best + 1).findIndex((count) => count > 0),
    ),
  };
}

export function greyHistogram({ data }: GreyImage): Uint32Array {
  const counts = new Uint32Array(256);
  for (let i = 0; i < data.length; i++) counts[data[i]]++;
  return counts;
}

/** Grey over the local level, on an even sample of the region. */
export function correctedHistogram({ data, width }: GreyImage, levels: Float32Array, region: Runs): Uint32Array {
  const counts = new Uint32Array(BINS);
  // As integers, which keeps the inner loop's indices out of floating point.
  const pitch = width | 0;
  const blocksX = Math.ceil(width / BLOCK_PX) | 0;
  const step = Math.ceil(Math.sqrt(areaOf(region) / MOST_SAMPLES)) | 0;
  for (let i = 0; i < region.length; i += 3) {
    const y = region[i];
    if (y % step !== 0) continue;
    const line = y * pitch;
    const blockRow = (y >> BLOCK_BITS) * blocksX;
    for (let x = (Math.ceil(region[i + 1] / step) * step) | 0, end = region[i + 2]; x < end; x += step) {
      // Spreading each grey value over its own width keeps dark images from giving a comb.
      const grey = data[line + x] + (Math.imul(x + y * 7, 0x9e3779b9) >> 16) / 65_536;
      const bin = ((grey * BINS_PER_METAL) / levels[blockRow + (x >> BLOCK_BITS)]) | 0;
      counts[bin < 0 ? 0 : bin < BINS ? bin : BINS - 1]++;
    }
  }
  return counts;
}

interface ThresholdChoice {
  /** A share of the metal's grey. */
  threshold: number;
  /** Why no threshold separates pores in this image. */
  doubt: string | null;
  skippedPhase: boolean;
}

/** Otsu's threshold where it finds pores, and a guarded one where it would only split the metal's own peak. */
export function chooseThreshold(counts: Uint32Array, surroundShare: number | null): ThresholdChoice {
  const total = sum(counts);
  const shareBelow = (threshold: number): number =>
    sum(counts.subarray(0, Math.round(threshold * BINS_PER_METAL))) / total;
  const meanBelow = (threshold: number): number => {
    const part = counts.subarray(0, Math.round(threshold * BINS_PER_METAL));
    return part.reduce((moment, count, bin) => moment + count * (bin + 0.5), 0) / sum(part) / BINS_PER_METAL;
  };
  const metalBin = Math.round(0.7 * BINS_PER_METAL);
  const spread =
    (histogramQuantile(counts, 0.84, metalBin) - histogramQuantile(counts, 0.16, metalBin)) / 2 / BINS_PER_METAL;
  const peaks = darkPeaks(counts);
  const darkest = peaks.at(0);
  const phase = peaks.find((peak) => peak >= 0.52 && darkest !== undefined && peak - darkest >= 0.2);

  const otsu = thresholdOtsu(counts);
  let threshold = (otsu.bin + 1 + otsu.gap / 2) / BINS_PER_METAL;
  if (phase !== undefined && darkest !== undefined) {
    threshold = (darkest + phase) / 2;
  } else if (darkest === undefined) {
    // Pores too few or too small to form a peak: halfway to the darkest of them, which shows a pore's true grey.
    const tail = counts.subarray(0, PORE_FREE_THRESHOLD * BINS_PER_METAL);
    threshold =
      sum(tail) > 0 ? Math.min(0.7, (histogramQuantile(tail, 0.03) / BINS_PER_METAL + 1) / 2) : PORE_FREE_THRESHOLD;
  } else if (threshold > Math.min(HIGHEST_THRESHOLD, 1 - 3.5 * spread)) {
    threshold = Math.min((darkest + 1) / 2, clamp(1 - 4.5 * spread, PORE_FREE_THRESHOLD, HIGHEST_THRESHOLD));
  }

  const [lower, upper] = [shareBelow(threshold - SENSITIVITY_STEP), shareBelow(threshold + SENSITIVITY_STEP)];
  let doubt = null;
  if (spread > 0.15 || (upper - lower > 0.03 && upper > 2.5 * lower && darkest === undefined)) {
    doubt = 'the metal is so unevenly grey, as it is after etching, that pores cannot be told from grains';
  } else if (
    meanBelow(threshold) >= Math.max(0.58, Math.min(surroundShare ?? 0, 0.75) + 0.1) &&
    shareBelow(threshold) > 0.02
  ) {
    doubt = 'the darker areas are grey rather than black, so they may be grains or a second phase and not pores';
  }
  return { threshold: Math.round(threshold * 1000) / 1000, doubt, skippedPhase: phase !== undefined };
}

/** The greys, darkest first, of the populations that stand clear of the metal's peak and of each other. */
function darkPeaks(counts: Uint32Array): number[] {
  const smooth = Array.from(counts, (_, bin) => sum(counts.subarray(Math.max(0, bin - 3), bin + 4)));
  const peaks: number[] = [];
  let valley = 0;
  let peak = 0;
  for (let bin = 0; bin < 0.9 * BINS_PER_METAL; bin++) {
    if (smooth[bin] > smooth[peak]) peak = bin;
    const clear = (floor: number): boolean => smooth[peak] > 2.5 * floor + 4 * Math.sqrt(smooth[peak]);
    if (clear(smooth[bin]) && clear(valley)) {
      const first = Math.max(0, peak - 3);
      peaks.push((first + argMax(counts.subarray(first, peak + 4)) + 0.5) / BINS_PER_METAL);
      [valley, peak] = [smooth[bin], bin];
    } else if (smooth[bin] < valley) {
      [valley, peak] = [smooth[bin], bin];
    }
  }
  return peaks;
}
