import { shared, slices, type Parallel } from '../parallel';
import { floatsIn, integersIn, kernels, scratch } from '../simd/kernels';
import { range, sum } from '../statistics/summary';
import { binExamples, splitValue, type BinnedRows } from './binning';
import { newMatrix, rowRange, stackRows, type Examples, type Matrix } from './matrix';

/** The layout of a node in the kernel, in integers. */
const NODE = { size: 8, feature: 3, lowBin: 4, highBin: 5, child: 6, gain: 7 };
const UNLIMITED = 2 ** 29;
const PIECES = 8;

export interface TreeSettings {
  trees: number;
  /** Features tried at each split: the square root of their count makes a random forest, and all of them bagged trees. */
  tried: 'square-root' | 'all';
  maxDepth?: number;
  maxSplits?: number;
  smallestLeaf?: number;
}

/**
 * Node 0 is the root. A split sends a row to `children[n]` when its `features[n]` is at most `thresholds[n]`, and
 * otherwise to the next node. A leaf has feature -1, and `children[n]` is then its row in `shares`.
 */
export interface Tree {
  features: Int32Array;
  thresholds: Float32Array;
  children: Int32Array;
  /** Rows of class shares. The first rows are the pure ones, which most leaves have in common. */
  shares: Float32Array;
}

export interface Forest {
  kind: 'trees';
  classCount: number;
  trees: Tree[];
  /** Each feature's share of the fall in Gini impurity. */
  importances: number[];
}

export async function fitForest(
  examples: Examples,
  settings: TreeSettings,
  seed: number,
  parallel: Parallel,
): Promise<Forest> {
  const binned = binExamples(examples);
  const pieces = slices(
    settings.trees,
    Math.ceil(settings.trees / (examples.features.rows > 20_000 ? settings.trees : PIECES)),
  );
  const inputs = pieces.map(({ from, to }) => ({
    binned,
    settings,
    seeds: range(to - from).map((i) => (Math.imul(seed, 7919) + from + i) | 0),
  }));
  const grown = (await parallel('growTrees', inputs)).flat();
  const gains = range(binned.featureCount).map((feature) => sum(grown.map((one) => one.gains[feature])));
  const total = sum(gains) || 1;
  return {
    kind: 'trees',
    classCount: examples.classCount,
    trees: grown.map(({ tree }) => tree),
    importances: gains.map((gain) => gain / total),
  };
}

export function growTrees({
  binned,
  settings,
  seeds,
}: {
  binned: BinnedRows;
  settings: TreeSettings;
  seeds: number[];
}): { tree: Tree; gains: Float64Array }[] {
  const { count, stride, featureCount, classCount } = binned;
  const { maxDepth = UNLIMITED, maxSplits = UNLIMITED, smallestLeaf = 1 } = settings;
  const tried = settings.tried === 'all' ? featureCount : Math.max(1, Math.floor(Math.sqrt(featureCount)));
  const mostNodes = 2 * Math.min(count, maxSplits) + 3;
  const { rows, weights, drawn, work, nodes, totals } = scratch({
    rows: count * stride,
    weights: count,
    drawn: (count + 1) * stride,
    work: 4 * (258 * classCount + featureCount + 8),
    nodes: 4 * NODE.size * mostNodes,
    totals: 4 * classCount * mostNodes,
  });
  rows.set(binned.rows);
  return seeds.map((seed) => {
    const drawnCount = kernels.drawRows(rows.byteOffset, count, stride, seed, weights.byteOffset, drawn.byteOffset);
    // prettier-ignore
    const nodeCount = kernels.growTree(drawn.byteOffset, drawnCount, stride, featureCount, classCount, tried, maxDepth, maxSplits, smallestLeaf, work.byteOffset, nodes.byteOffset, totals.byteOffset);
    return readTree(binned, nodeCount, nodes, integersIn(totals));
  });
}

function readTree(
  binned: BinnedRows,
  nodeCount: number,
  nodeBytes: Uint8Array,
  totals: Int32Array,
): { tree: Tree; gains: Float64Array } {
  const { classCount } = binned;
  const [nodes, nodeFloats] = [integersIn(nodeBytes), floatsIn(nodeBytes)];
  const features = new Int32Array(nodeCount).fill(-1);
  const thresholds = new Float32Array(nodeCount);
  const children = new Int32Array(nodeCount);
  const shares: number[] = range(classCount * classCount).map((i) => Number(i % (classCount + 1) === 0));
  const gains = new Float64Array(binned.featureCount);
  for (let node = 0, at = 0; node < nodeCount; node++, at += NODE.size) {
    if (nodes[at + NODE.child] > 0) {
      features[node] = nodes[at + NODE.feature];
      thresholds[node] = splitValue(binned, features[node], nodes[at + NODE.lowBin], nodes[at + NODE.highBin]);
      children[node] = nodes[at + NODE.child];
      gains[features[node]] += nodeFloats[at + NODE.gain];
      continue;
    }
    let weight = 0;
    let largest = 0;
    for (let c = 0; c < classCount; c++) {
      weight += totals[node * classCount + c];
      if (totals[node * classCount + c] > totals[node * classCount + largest]) largest = c;
    }
    const isPure = totals[node * classCount + largest] === weight;
    children[node] = isPure ? largest : shares.length / classCount;
    if (!isPure) for (let c = 0; c < classCount; c++) shares.push(totals[node * classCount + c] / weight);
  }
  const share = nodeCount > 5000 ? shared : <Values>(values: Values): Values => values;
  return {
    tree: {
      features: share(features),
      thresholds: share(thresholds),
      children: share(children),
      shares: Float32Array.from(shares),
    },
    gains,
  };
}

export async function forestProbabilities(forest: Forest, features: Matrix, parallel: Parallel): Promise<Matrix> {
  const pieces = slices(features.rows, Math.max(4096, Math.ceil(features.rows / 4)));
  return stackRows(
    await parallel(
      'voteTrees',
      pieces.map(({ from, to }) => ({ forest, features: rowRange(features, from, to) })),
    ),
    forest.classCount,
  );
}

export function voteTrees({ forest, features }: { forest: Forest; features: Matrix }): Matrix {
  const { classCount, trees } = forest;
  const votes = newMatrix(features.rows, classCount);
  const largest = (part: keyof Tree): number => 4 * Math.max(...trees.map((tree) => tree[part].length));
  const memory = scratch({
    rows: features.data.byteLength + 4 * 8 * features.columns,
    features: largest('features'),
    thresholds: largest('features'),
    children: largest('features'),
    shares: largest('shares'),
    votes: votes.data.byteLength + 4 * 8 * classCount,
  });
  floatsIn(memory.rows).set(features.data);
  for (const tree of trees) {
    integersIn(memory.features).set(tree.features);
    floatsIn(memory.thresholds).set(tree.thresholds);
    integersIn(memory.children).set(tree.children);
    floatsIn(memory.shares).set(tree.shares);
    // prettier-ignore
    kernels.voteTree(memory.rows.byteOffset, features.rows, features.columns, memory.features.byteOffset, memory.thresholds.byteOffset, memory.children.byteOffset, memory.shares.byteOffset, classCount, 1 / trees.length, memory.votes.byteOffset);
  }
  votes.data.set(floatsIn(memory.votes).subarray(0, votes.data.length));
  return votes;
}
