import { thresholdOtsu } from '../imaging/threshold';
import { InputError } from '../input-error';
import { argMax, histogramQuantile, sum } from '../statistics/summary';

/** Nearer to the threshold than this many standard deviations, noise would eat into pores and metal. */
const NOISY_SIGMAS = 2.7;

interface StackThreshold {
  /** Darker voxels are pore or air. */
  limit: number;
  isBinary: boolean;
  isNoisy: boolean;
}

/** Halfway between the greys of the metal and of the voids (ISO-50), from the histogram of some slices. */
export function chooseStackThreshold(histogram: Uint32Array): StackThreshold {
  const greys = [...histogram.keys()].filter((grey) => histogram[grey] > 0);
  if (greys.length === 1 && greys[0] === 0) throw new InputError('The slices are black.');
  if (greys.length <= 2)
    return { limit: Math.ceil((greys[greys.length - 1] + (greys.at(-2) ?? 0)) / 2), isBinary: true, isNoisy: false };
  // Zero is what lies outside the field of view. It is darker than any pore, and would capture the threshold.
  const counts = histogram.with(0, 0);
  const peakIn = (from: number, to: number): number =>
    from +
    argMax(
      counts
        .subarray(from, to)
        .map((_, i) => sum(counts.subarray(Math.max(from, from + i - 2), Math.min(to, from + i + 3)))),
    );
  const split = thresholdOtsu(counts).bin + 1;
  const [dark, bright] = [peakIn(0, split), peakIn(split, 256)];
  const valley = Math.min(...counts.subarray(dark, bright + 1));
  const hasTwoPeaks =
    bright - dark > 8 && valley < 0.6 * Math.min(counts[dark], counts[bright]) && dark < 0.85 * bright;

  const metal = hasTwoPeaks ? histogramQuantile(counts, 0.5, split) : histogramQuantile(counts, 0.5);
  const sigma = Math.max(0.5, histogramQuantile(counts, 0.68, metal) - metal);
  const tail = counts.subarray(0, Math.max(0, Math.floor(Math.min(0.8 * metal, metal - 5.5 * sigma))));
  // Metal that fills the field has few voids or none in the sampled slices, and these form no peak.
  const voids = hasTwoPeaks
    ? histogramQuantile(counts.subarray(0, split), 0.5)
    : sum(tail) >= 20
      ? histogramQuantile(tail, 0.25)
      : histogram[0] > 0
        ? 0
        : 0.3 * metal;
  const limit = (metal + (hasTwoPeaks ? Math.min(voids, dark + sigma) : voids)) / 2;
  return { limit: Math.ceil(limit), isBinary: false, isNoisy: metal - limit < NOISY_SIGMAS * sigma };
}
