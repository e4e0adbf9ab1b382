let features: usize = 0, thresholds: usize = 0, children: usize = 0;

/** One level down, without a branch. A leaf stays where it is. Nodes are byte offsets. */
// @inline
function step(node: usize, row: usize): usize {
  const feature = load<i32>(features + node);
  const goesRight = load<f32>(row + <usize>(4 * feature)) > load<f32>(thresholds + node);
  return select<usize>(node, 4 * (<usize>load<i32>(children + node) + <usize>goesRight), feature < 0);
}

// @inline
function vote(leaf: usize, shares: usize, classBytes: usize, weight: f32, votes: usize): void {
  const from = shares + <usize>load<i32>(children + leaf) * classBytes;
  for (let c: usize = 0; c < classBytes; c += 4) store<f32>(votes + c, load<f32>(votes + c) + weight * load<f32>(from + c));
}

/** Adds one tree's class shares to each row's votes. Four rows walk at once, so that their loads overlap. */
export function voteTree(
  rows: usize, count: i32, columns: i32, treeFeatures: usize, treeThresholds: usize, treeChildren: usize,
  shares: usize, classes: i32, weight: f32, votes: usize,
): void {
  features = treeFeatures;
  thresholds = treeThresholds;
  children = treeChildren;
  const rowBytes = <usize>(4 * columns);
  const classBytes = <usize>(4 * classes);
  for (let index: usize = 0; index < <usize>count; index += 4) {
    const row = rows + index * rowBytes;
    let a: usize = 0, b: usize = 0, c: usize = 0, d: usize = 0;
    while ((load<i32>(features + a) & load<i32>(features + b) & load<i32>(features + c) & load<i32>(features + d)) >= 0) {
      a = step(a, row);
      b = step(b, row + rowBytes);
      c = step(c, row + 2 * rowBytes);
      d = step(d, row + 3 * rowBytes);
    }
    const own = votes + index * classBytes;
    vote(a, shares, classBytes, weight, own);
    vote(b, shares, classBytes, weight, own + classBytes);
    vote(c, shares, classBytes, weight, own + 2 * classBytes);
    vote(d, shares, classBytes, weight, own + 3 * classBytes);
  }
}
