import type { Examples } from './matrix';

const BINS = 256;
const MOST_SAMPLES = 20_000;

/** Examples as the tree kernel reads them: a byte a feature, then the class and a weight. */
export interface BinnedRows {
  rows: Uint8Array;
  count: number;
  stride: number;
  featureCount: number;
  classCount: number;
  /** The least and the greatest value in each bin of each feature. A split lies halfway between two bins. */
  lowest: Float32Array;
  highest: Float32Array;
}

export function binExamples({ features, classes, classCount }: Examples): BinnedRows {
  const { rows: count, columns, data } = features;
  const stride = 8 * Math.ceil((columns + 2) / 8);
  const rows = new Uint8Array(new SharedArrayBuffer(count * stride));
  const lowest = new Float32Array(columns * BINS).fill(Infinity);
  const highest = new Float32Array(columns * BINS).fill(-Infinity);
  const sampleCount = Math.min(count, MOST_SAMPLES);
  const sample = new Float32Array(sampleCount);
  for (let column = 0; column < columns; column++) {
    for (let i = 0; i < sampleCount; i++) sample[i] = data[Math.floor((i * count) / sampleCount) * columns + column];
    const edges = binEdges(sample.sort());
    for (let row = 0; row < count; row++) {
      const value = data[row * columns + column];
      let bin = 0;
      for (let step = BINS / 2; step > 0; step >>= 1) bin += step & -Number(value >= edges[bin + step]);
      rows[row * stride + column] = bin;
      const at = column * BINS + bin;
      if (value < lowest[at]) lowest[at] = value;
      if (value > highest[at]) highest[at] = value;
    }
  }
  for (let row = 0; row < count; row++) rows[(row + 1) * stride - 2] = classes[row];
  return { rows, count, stride, featureCount: columns, classCount, lowest, highest };
}

/** The lowest value of each bin: every distinct value where there are few, and otherwise quantiles. */
function binEdges(sorted: Float32Array): Float32Array {
  const distinct = sorted.filter((value, i) => i === 0 || value !== sorted[i - 1]);
  const edges = new Float32Array(BINS).fill(Infinity);
  for (let bin = 0; bin < Math.min(BINS, distinct.length); bin++) {
    edges[bin] = distinct.length <= BINS ? distinct[bin] : sorted[Math.floor((bin * sorted.length) / BINS)];
  }
  return edges;
}

export function splitValue({ lowest, highest }: BinnedRows, feature: number, lowBin: number, highBin: number): number {
  const low = highest[feature * BINS + lowBin];
  const high = lowest[feature * BINS + highBin];
  const middle = Math.fround((low + high) / 2);
  return middle < high ? middle : low;
}
