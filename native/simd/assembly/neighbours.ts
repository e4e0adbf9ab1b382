// A complete k-d tree: node n has children 2n and 2n + 1, and every leaf holds 32 points, one line of them an axis.
import { madd } from './lanes';

let points: usize = 0, axes: usize = 0, cuts: usize = 0, query: usize = 0, offsets: usize = 0;
let bestDistances: usize = 0, bestSlots: usize = 0;
let dimensions = 0, leaves = 0, wanted = 0;
let worst: f32 = 0;
/** The squared distance to the first point of the leaf that was scanned last. */
let lastMet: f32 = 0;

/** For each query row, the slots (32 × leaf + place) of its nearest points and their squared distances, nearest first. */
export function nearestSlots(
  treePoints: usize, treeAxes: usize, treeCuts: usize, leafCount: i32, columns: i32,
  queries: usize, count: i32, k: i32, work: usize, distances: usize, slots: usize,
): void {
  points = treePoints;
  axes = treeAxes;
  cuts = treeCuts;
  leaves = leafCount;
  dimensions = columns;
  wanted = k;
  offsets = work;
  for (let row = 0; row < count; row++) {
    query = queries + <usize>(4 * row * columns);
    bestDistances = distances + <usize>(4 * row * k);
    bestSlots = slots + <usize>(4 * row * k);
    for (let i = 0; i < k; i++) store<f32>(bestDistances + <usize>(4 * i), f32.MAX_VALUE);
    worst = f32.MAX_VALUE;
    descend(1, 0);
  }
}

/** `bound` is the squared distance from the query to the node's cell. */
function descend(node: i32, bound: f32): void {
  if (node >= leaves) {
    scanLeaf(node - leaves);
    return;
  }
  if (load<i32>(axes + <usize>(4 * node)) < 0) {
    // All points below are one point. More copies of it matter only while it beats the worst.
    descend(2 * node, bound);
    if (lastMet < worst) descend(2 * node + 1, bound);
    return;
  }
  const axis = <usize>(4 * load<i32>(axes + <usize>(4 * node)));
  const value = load<f32>(query + axis);
  const pastLeft = max<f32>(0, value - load<f32>(cuts + <usize>(8 * node)));
  const beforeRight = max<f32>(0, load<f32>(cuts + <usize>(8 * node), 4) - value);
  const old = load<f32>(offsets + axis);
  const nearChild = 2 * node + <i32>(beforeRight < pastLeft);
  const near = max(old, min(pastLeft, beforeRight));
  const far = max(old, max(pastLeft, beforeRight));
  const nearBound = bound + (near * near - old * old);
  if (nearBound < worst) {
    store<f32>(offsets + axis, near);
    descend(nearChild, nearBound);
  }
  const farBound = bound + (far * far - old * old);
  if (farBound * 1.000001 < worst) {
    store<f32>(offsets + axis, far);
    descend(nearChild ^ 1, farBound);
  }
  store<f32>(offsets + axis, old);
}

// @inline
function addSquare(sum: v128, coordinates: v128, value: v128): v128 {
  const difference = f32x4.sub(coordinates, value);
  return madd(difference, difference, sum);
}

function scanLeaf(leaf: i32): void {
  let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  let line = points + <usize>leaf * <usize>(128 * dimensions);
  for (let axis = 0; axis < dimensions; axis++, line += 128) {
    const value = v128.load32_splat(query + <usize>(4 * axis));
    a = addSquare(a, v128.load(line), value);
    b = addSquare(b, v128.load(line, 16), value);
    c = addSquare(c, v128.load(line, 32), value);
    d = addSquare(d, v128.load(line, 48), value);
    e = addSquare(e, v128.load(line, 64), value);
    f = addSquare(f, v128.load(line, 80), value);
    g = addSquare(g, v128.load(line, 96), value);
    h = addSquare(h, v128.load(line, 112), value);
  }
  lastMet = f32x4.extract_lane(a, 0);
  const least = f32x4.pmin(f32x4.pmin(f32x4.pmin(a, b), f32x4.pmin(c, d)), f32x4.pmin(f32x4.pmin(e, f), f32x4.pmin(g, h)));
  if (!v128.any_true(f32x4.lt(least, f32x4.splat(worst)))) return;

  const found = offsets + <usize>(4 * dimensions);
  v128.store(found, a);
  v128.store(found, b, 16);
  v128.store(found, c, 32);
  v128.store(found, d, 48);
  v128.store(found, e, 64);
  v128.store(found, f, 80);
  v128.store(found, g, 96);
  v128.store(found, h, 112);
  for (let place = 0; place < 32; place++) {
    const distance = load<f32>(found + <usize>(4 * place));
    if (!(distance < worst)) continue;
    let at = <usize>(4 * (wanted - 1));
    for (; at > 0 && load<f32>(bestDistances + at - 4) > distance; at -= 4) {
      store<f32>(bestDistances + at, load<f32>(bestDistances + at - 4));
      store<i32>(bestSlots + at, load<i32>(bestSlots + at - 4));
    }
    store<f32>(bestDistances + at, distance);
    store<i32>(bestSlots + at, 32 * leaf + place);
    worst = load<f32>(bestDistances + <usize>(4 * (wanted - 1)));
  }
}
