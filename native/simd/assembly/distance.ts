import { laneSum } from './lanes';

/**
 * Statistics of the exact distance from each pixel of a shape to the nearest pixel outside it.
 *
 * `runs` is relative to a raster of `stride` × `rows` floats that leaves a margin of one row above and below and four
 * columns on each side. Writes five doubles to `out`: the largest distance, their sum, and the count, sum and sum of
 * squares of those on the ridge (pixels whose inscribed circle lies in no neighbour's).
 */
export function distanceStatistics(runs: usize, runsEnd: usize, stride: i32, rows: i32, heights: usize, distances: usize, out: usize): void {
  const line = <usize>(4 * stride);
  memory.fill(heights, 0, line * <usize>rows);
  memory.fill(distances, 0, line * <usize>rows);
  const one = f32x4.splat(1);

  // Vertical distances, down and then up.
  for (let run = runs; run < runsEnd; run += 12) {
    const row = heights + line * <usize>load<i32>(run);
    const end = row + <usize>(4 * load<i32>(run, 8));
    for (let at = row + <usize>(4 * load<i32>(run, 4)); at < end; at += 16) v128.store(at, f32x4.add(v128.load(at - line), one));
    v128.store(end, f32x4.splat(0));
  }
  for (let run = runsEnd - 12; run >= runs; run -= 12) {
    const row = heights + line * <usize>load<i32>(run);
    const end = row + <usize>(4 * load<i32>(run, 8));
    for (let at = row + <usize>(4 * load<i32>(run, 4)); at < end; at += 16) {
      v128.store(at, f32x4.pmin(v128.load(at), f32x4.add(v128.load(at + line), one)));
    }
  }

  // Four pixels at a time look along the row until no nearer outside can lie that far off.
  for (let run = runs; run < runsEnd; run += 12) {
    const row = line * <usize>load<i32>(run);
    const end = row + <usize>(4 * load<i32>(run, 8));
    for (let at = row + <usize>(4 * load<i32>(run, 4)); at < end; at += 16) {
      const own = v128.load(heights + at);
      let best = f32x4.mul(own, own);
      let step = one;
      for (let offset: usize = 4; v128.any_true(f32x4.lt(f32x4.mul(step, step), best)); offset += 4) {
        const nearer = f32x4.pmin(v128.load(heights + at - offset), v128.load(heights + at + offset));
        best = f32x4.pmin(best, f32x4.add(f32x4.mul(step, step), f32x4.mul(nearer, nearer)));
        step = f32x4.add(step, one);
      }
      v128.store(distances + at, f32x4.sqrt(best));
    }
  }

  let largest = f32x4.splat(0);
  let sum = largest, ridgeCount = largest, ridgeSum = largest, ridgeSquares = largest;
  for (let run = runs; run < runsEnd; run += 12) {
    const row = distances + line * <usize>load<i32>(run);
    const end = row + <usize>(4 * load<i32>(run, 8));
    for (let at = row + <usize>(4 * load<i32>(run, 4)); at < end; at += 16) {
      const inRun = i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(<i32>(end - at)));
      const own = v128.and(v128.load(at), inRun);
      const beside = f32x4.pmax(f32x4.pmax(v128.load(at - 4), v128.load(at + 4)), f32x4.pmax(v128.load(at - line), v128.load(at + line)));
      const ridge = v128.and(f32x4.lt(beside, f32x4.add(own, f32x4.splat(0.5))), inRun);
      const onRidge = v128.and(own, ridge);
      largest = f32x4.pmax(largest, own);
      sum = f32x4.add(sum, own);
      ridgeCount = f32x4.add(ridgeCount, v128.and(one, ridge));
      ridgeSum = f32x4.add(ridgeSum, onRidge);
      ridgeSquares = f32x4.add(ridgeSquares, f32x4.mul(onRidge, onRidge));
    }
  }
  const left = max(f32x4.extract_lane(largest, 0), f32x4.extract_lane(largest, 1));
  store<f64>(out, <f64>max(left, max(f32x4.extract_lane(largest, 2), f32x4.extract_lane(largest, 3))));
  store<f64>(out, laneSum(sum), 8);
  store<f64>(out, laneSum(ridgeCount), 16);
  store<f64>(out, laneSum(ridgeSum), 24);
  store<f64>(out, laneSum(ridgeSquares), 32);
}
