const BINS: usize = 256;
/** A node's fields, as bytes from its start. The children of a split are neighbours; a leaf has no first child. */
const START = 0, END = 4, DEPTH = 8, FEATURE = 12, LOW_BIN = 16, HIGH_BIN = 20, CHILD = 24, GAIN = 28;
const NODE_BYTES = 32;

let state: u64 = 0;

// @inline
function randomBelow(count: i32): i32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return <i32>(((state >> 32) * <u64>count) >> 32);
}

/**
 * Draws a bootstrap sample as weights, and copies each row that was drawn to `out`. A row is `stride` bytes, a
 * multiple of 8: its bins, then its class in the last byte but one, and its weight in the last. Returns their count.
 */
export function drawRows(rows: usize, count: i32, stride: usize, seed: i32, weights: usize, out: usize): i32 {
  state = <u64>seed * 0x9e3779b97f4a7c15 + 1;
  memory.fill(weights, 0, <usize>count);
  for (let draw = 0; draw < count; draw++) {
    const at = weights + <usize>randomBelow(count);
    store<u8>(at, load<u8>(at) + 1);
  }
  let cursor = out;
  for (let row: usize = 0; row < <usize>count; row++) {
    const weight = load<u8>(weights + row);
    for (let byte: usize = 0; byte < stride; byte += 8) store<u64>(cursor + byte, load<u64>(rows + row * stride + byte));
    store<u8>(cursor + stride - 1, weight);
    cursor += weight ? stride : 0;
  }
  return <i32>((cursor - out) / stride);
}

/**
 * Grows one Gini tree breadth first on the rows of `drawRows`, which it reorders. Each split looks at `tried` random
 * features, or at more until one of them varies. `work` is zeroed room for (256 + 2) × classes + features + 8 integers.
 * Writes each node's class weights to `totals`, and returns the count of nodes.
 */
export function growTree(
  rows: usize, count: i32, stride: usize, features: i32, classes: i32, tried: i32, maxDepth: i32, maxSplits: i32,
  smallestLeaf: i32, work: usize, nodes: usize, totals: usize,
): i32 {
  const classBytes = <usize>(4 * classes);
  const histogram = work;
  const left = histogram + BINS * classBytes;
  const bestLeft = left + classBytes;
  const order = bestLeft + classBytes;
  const occupied = order + <usize>(4 * features);
  for (let feature = 0; feature < features; feature++) store<i32>(order + <usize>(4 * feature), feature);

  memory.fill(totals, 0, classBytes);
  for (let row = rows; row < rows + <usize>count * stride; row += stride) {
    const at = totals + 4 * <usize>load<u8>(row + stride - 2);
    store<i32>(at, load<i32>(at) + load<u8>(row + stride - 1));
  }
  store<usize>(nodes, rows, START);
  store<usize>(nodes, rows + <usize>count * stride, END);
  store<i32>(nodes, 0, DEPTH);

  let nodeCount = 1;
  for (let index: usize = 0; index < <usize>nodeCount; index++) {
    const node = nodes + index * NODE_BYTES;
    const own = totals + index * classBytes;
    store<i32>(node, 0, CHILD);
    let weight = 0;
    let squares: i64 = 0;
    for (let c: usize = 0; c < classBytes; c += 4) {
      const value = load<i32>(own + c);
      weight += value;
      squares += <i64>value * value;
    }
    const isPure = squares == <i64>weight * weight;
    if (isPure || weight < 2 * smallestLeaf || load<i32>(node, DEPTH) >= maxDepth || nodeCount >= 2 * maxSplits + 1) continue;

    const start = load<usize>(node, START);
    const end = load<usize>(node, END);
    // The score is Σ left² / left + Σ right² / right, kept as a fraction so that comparing needs no division.
    let bestAbove: f64 = -1, bestBelow: f64 = 1;
    let bestFeature = 0, bestLow = 0, bestHigh = 0;
    for (let drawn = 0, varied = 0; drawn < features && varied < tried; drawn++) {
      const pick = order + <usize>(4 * (drawn + randomBelow(features - drawn)));
      const feature = load<i32>(pick);
      store<i32>(pick, load<i32>(order + <usize>(4 * drawn)));
      store<i32>(order + <usize>(4 * drawn), feature);

      const isSparse = end - start < BINS * stride;
      for (let row = start; row < end; row += stride) {
        const bin = <usize>load<u8>(row + <usize>feature);
        const tag = <usize>load<u16>(row + stride - 2);
        const at = histogram + bin * classBytes + 4 * (tag & 255);
        store<i32>(at, load<i32>(at) + <i32>(tag >> 8));
        if (isSparse) store<u64>(occupied + 8 * (bin >> 6), load<u64>(occupied + 8 * (bin >> 6)) | ((<u64>1) << <u64>bin));
      }

      for (let c: usize = 0; c < classBytes; c += 4) store<i32>(left + c, 0);
      let leftWeight = 0, previous = 0, binsSeen = 0;
      let leftSquares: i64 = 0, rightSquares = squares;
      for (let word = 0; word < 4; word++) {
        let bits = isSparse ? load<u64>(occupied + <usize>(8 * word)) : ~(<u64>0);
        store<u64>(occupied + <usize>(8 * word), 0);
        for (; bits != 0; bits &= bits - 1) {
          const bin = 64 * word + <i32>ctz(bits);
          const counts = histogram + <usize>bin * classBytes;
          if (!isSparse && isEmpty(counts, classBytes)) continue;
          const rightWeight = weight - leftWeight;
          const above = <f64>leftSquares * rightWeight + <f64>rightSquares * leftWeight;
          const below = <f64>leftWeight * rightWeight;
          if (above * bestBelow > bestAbove * below && leftWeight >= smallestLeaf && rightWeight >= smallestLeaf) {
            bestAbove = above;
            bestBelow = below;
            bestFeature = feature;
            bestLow = previous;
            bestHigh = bin;
            for (let c: usize = 0; c < classBytes; c += 4) store<i32>(bestLeft + c, load<i32>(left + c));
          }
          for (let c: usize = 0; c < classBytes; c += 4) {
            const moved = load<i32>(counts + c);
            const before = load<i32>(left + c);
            store<i32>(counts + c, 0);
            store<i32>(left + c, before + moved);
            leftWeight += moved;
            leftSquares += <i64>moved * (2 * before + moved);
            rightSquares -= <i64>moved * (2 * (load<i32>(own + c) - before) - moved);
          }
          previous = bin;
          binsSeen++;
        }
      }
      if (binsSeen > 1) varied++;
    }
    if (bestAbove < 0) continue;

    const middle = partition(start, end, stride, <usize>bestFeature, bestLow);
    store<i32>(node, bestFeature, FEATURE);
    store<i32>(node, bestLow, LOW_BIN);
    store<i32>(node, bestHigh, HIGH_BIN);
    store<i32>(node, nodeCount, CHILD);
    store<f32>(node, <f32>(bestAbove / bestBelow - <f64>squares / weight), GAIN);
    const child = nodes + <usize>nodeCount * NODE_BYTES;
    const childTotals = totals + <usize>nodeCount * classBytes;
    store<usize>(child, start, START);
    store<usize>(child, middle, END);
    store<usize>(child + NODE_BYTES, middle, START);
    store<usize>(child + NODE_BYTES, end, END);
    store<i32>(child, load<i32>(node, DEPTH) + 1, DEPTH);
    store<i32>(child + NODE_BYTES, load<i32>(node, DEPTH) + 1, DEPTH);
    for (let c: usize = 0; c < classBytes; c += 4) {
      store<i32>(childTotals + c, load<i32>(bestLeft + c));
      store<i32>(childTotals + classBytes + c, load<i32>(own + c) - load<i32>(bestLeft + c));
    }
    nodeCount += 2;
  }
  return nodeCount;
}

// @inline
function isEmpty(counts: usize, classBytes: usize): bool {
  let any = 0;
  for (let c: usize = 0; c < classBytes; c += 4) any |= load<i32>(counts + c);
  return any == 0;
}

/** Swaps every row, needed or not, since a branch here would be mispredicted half the time. */
// @inline
function partition(start: usize, end: usize, stride: usize, feature: usize, lastLeftBin: i32): usize {
  let middle = start;
  for (let row = start; row < end; row += stride) {
    const goesLeft = <i32>load<u8>(row + feature) <= lastLeftBin;
    for (let byte: usize = 0; byte < stride; byte += 8) {
      const moved = load<u64>(row + byte);
      store<u64>(row + byte, load<u64>(middle + byte));
      store<u64>(middle + byte, moved);
    }
    middle += stride * <usize>goesLeft;
  }
  return middle;
}
