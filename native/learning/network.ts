import { sharedFloats, slices, type Parallel } from '../parallel';
import { floatsIn, kernels, scratch } from '../simd/kernels';
import { seededRandom } from '../statistics/random';
import { addTo } from '../statistics/vectors';
import { minimise, type Evaluation } from './lbfgs';
import { newMatrix, rowRange, stackRows, type Examples, type Matrix } from './matrix';
import { applyScaling, standardScaling, type Scaling } from './scaling';

/** Rows in a block of the kernel. */
const BLOCK = 64;
const BLOCKS_PER_CALL = 32;
const MOST_SHARDS = 8;
const SMALLEST_SHARD_BLOCKS = 128;

export interface NetworkSettings {
  units: number;
  iterations: number;
  /** The L2 penalty, as scikit-learn's `alpha`. */
  penalty: number;
}

/** One hidden layer of ReLU units and a softmax. `weights` holds a row for each unit and then each class, bias last. */
export interface Network {
  kind: 'network';
  classCount: number;
  units: number;
  scaling: Scaling;
  weights: Float32Array;
}

interface Shard extends Pick<Network, 'classCount' | 'units' | 'weights'> {
  inputs: number;
  blocks: Float32Array;
}

export async function fitNetwork(
  { features, classes, classCount }: Examples,
  settings: NetworkSettings,
  seed: number,
  parallel: Parallel,
): Promise<Network> {
  const { units, iterations, penalty } = settings;
  const { rows, columns: inputs } = features;
  const scaling = standardScaling(features);
  const blocks = toBlocks(applyScaling(features, scaling), classes);
  const blockCount = Math.ceil(rows / BLOCK);
  const blockLength = blocks.length / blockCount;
  const shards = slices(blockCount, Math.max(SMALLEST_SHARD_BLOCKS, Math.ceil(blockCount / MOST_SHARDS))).map(
    ({ from, to }) => blocks.subarray(from * blockLength, to * blockLength),
  );

  const firstLayer = units * (inputs + 1);
  const random = seededRandom(seed);
  // Glorot's uniform start.
  const start = new Float64Array(firstLayer + classCount * (units + 1)).map(
    (_, i) => (2 * random() - 1) * Math.sqrt(6 / (units + (i < firstLayer ? inputs : classCount))),
  );
  const penalties = start.map(
    (_, i) => (i < firstLayer ? (i + 1) % (inputs + 1) : (i + 1 - firstLayer) % (units + 1)) && penalty,
  );

  const evaluate = async (point: Float64Array): Promise<Evaluation> => {
    const weights = Float32Array.from(point);
    const parts = await parallel(
      'networkShardGradient',
      shards.map((shard) => ({ blocks: shard, inputs, units, classCount, weights })),
    );
    const gradient = new Float64Array(point.length);
    let loss = 0;
    for (let i = 0; i < point.length; i++) {
      gradient[i] = (penalties[i] * point[i]) / rows;
      loss += (gradient[i] * point[i]) / 2;
    }
    for (const part of parts) {
      addTo(gradient, part.gradient, 1 / rows);
      loss += part.loss / rows;
    }
    return { loss, gradient };
  };
  return {
    kind: 'network',
    classCount,
    units,
    scaling,
    weights: Float32Array.from(await minimise(evaluate, start, iterations)),
  };
}

function toBlocks({ data, rows, columns }: Matrix, classes?: Uint8Array): Float32Array {
  const blockLength = (columns + 2) * BLOCK;
  const blocks = sharedFloats(Math.ceil(rows / BLOCK) * blockLength);
  for (let row = 0; row < Math.ceil(rows / BLOCK) * BLOCK; row++) {
    const at = Math.floor(row / BLOCK) * blockLength + (row % BLOCK);
    if (row < rows)
      for (let column = 0; column < columns; column++) blocks[at + column * BLOCK] = data[row * columns + column];
    blocks[at + columns * BLOCK] = 1;
    blocks[at + (columns + 1) * BLOCK] = classes?.[row] ?? -1;
  }
  return blocks;
}

function layOut({
  inputs,
  units,
  classCount,
  weights,
}: Shard): Record<'blocks' | 'weights' | 'hidden' | 'errors' | 'back' | 'sums', Uint8Array> {
  const line = 4 * BLOCK;
  const memory = scratch({
    blocks: BLOCKS_PER_CALL * (inputs + 2) * line,
    weights: weights.byteLength,
    hidden: (units + 1) * line,
    errors: classCount * line,
    back: units * line,
    sums: 4 * weights.byteLength,
  });
  floatsIn(memory.weights).set(weights);
  floatsIn(memory.hidden).fill(1);
  return memory;
}

/** The summed loss and gradient of one shard. Floats add up only a few thousand rows before doubles take over. */
export function networkShardGradient(shard: Shard): Evaluation {
  const { inputs, units, classCount } = shard;
  const { blocks, weights, hidden, errors, back, sums } = layOut(shard);
  const lanes = floatsIn(sums);
  const gradient = new Float64Array(shard.weights.length);
  let loss = 0;
  for (const { from, to } of slices(shard.blocks.length, blocks.length / 4)) {
    floatsIn(blocks).set(shard.blocks.subarray(from, to));
    const count = (to - from) / ((inputs + 2) * BLOCK);
    // prettier-ignore
    loss += kernels.networkGradient(blocks.byteOffset, count, inputs, units, classCount, weights.byteOffset, hidden.byteOffset, errors.byteOffset, back.byteOffset, sums.byteOffset);
    for (let i = 0; i < lanes.length; i++) gradient[i >> 2] += lanes[i];
    lanes.fill(0);
  }
  return { loss, gradient };
}

export async function networkProbabilities(network: Network, features: Matrix, parallel: Parallel): Promise<Matrix> {
  const inputs = slices(features.rows, 16_384).map(({ from, to }) => ({
    network,
    features: rowRange(features, from, to),
  }));
  return stackRows(await parallel('networkShardProbabilities', inputs), network.classCount);
}

export function networkShardProbabilities({ network, features }: { network: Network; features: Matrix }): Matrix {
  const { units, classCount } = network;
  const shard = { ...network, inputs: features.columns, blocks: toBlocks(applyScaling(features, network.scaling)) };
  const { blocks, weights, hidden, errors } = layOut(shard);
  const [block, shares] = [floatsIn(blocks), floatsIn(errors)];
  const result = newMatrix(features.rows, classCount);
  for (const { from, to } of slices(features.rows, BLOCK)) {
    block.set(shard.blocks.subarray(from * (shard.inputs + 2), (from + BLOCK) * (shard.inputs + 2)));
    kernels.networkForward(
      blocks.byteOffset,
      shard.inputs,
      units,
      classCount,
      weights.byteOffset,
      hidden.byteOffset,
      errors.byteOffset,
    );
    for (let row = from; row < to; row++) {
      for (let c = 0; c < classCount; c++) result.data[row * classCount + c] = shares[c * BLOCK + row - from];
    }
  }
  return result;
}
