import { quantile } from '../statistics/summary';
import { narrowSamples } from './passes';

const PROBES = 50_000;

export type Samples = Uint8Array | Uint16Array | Float32Array;
export interface GreyRange {
  black: number;
  bits: number;
}

/**
 * Brings 16-bit and float samples to 8 bits. Black stays black, since thresholds are shares of the metal's grey, and
 * white is the next power of two, so that 12-bit data in a 16-bit file equals its 8-bit twin.
 */
export function toEightBit(samples: Samples, { black, bits } = greyRange(samples)): Uint8Array {
  if (samples instanceof Uint8Array) return samples;
  if (samples instanceof Uint16Array) return narrowSamples(samples, Math.max(0, bits - 8));
  const gain = 256 / 2 ** bits;
  const data = new Uint8ClampedArray(samples.length);
  for (let i = 0; i < samples.length; i++) data[i] = (samples[i] - black) * gain;
  return new Uint8Array(data.buffer);
}

/** Black, and the power of two above it that is white. The slices of a stack share one. */
export function greyRange(samples: Samples): GreyRange {
  if (samples instanceof Uint8Array) return { black: 0, bits: 8 };
  const [low, high] = valueRange(samples);
  return { black: Math.min(0, low), bits: Math.ceil(Math.log2(high - Math.min(0, low) || 1)) };
}

/** The range without hot pixels. In a sparse mask the rare value is the whole content, so there it is the full range. */
function valueRange(samples: Uint16Array | Float32Array): [number, number] {
  const probes: number[] = [];
  const step = Math.ceil(samples.length / PROBES) | 1;
  for (let i = 0; i < samples.length; i += step) if (Number.isFinite(samples[i])) probes.push(samples[i]);
  let [low, high] = [quantile(probes, 0.001), quantile(probes, 0.999)];
  if (low < high) return [low, high];
  [low, high] = [Infinity, -Infinity];
  for (const sample of samples) {
    if (!Number.isFinite(sample)) continue;
    low = Math.min(low, sample);
    high = Math.max(high, sample);
  }
  return low <= high ? [low, high] : [0, 0];
}
