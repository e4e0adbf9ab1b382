// Rows come in blocks of 64, one line of 64 floats for each input. A layer's last input line is all ones, for its bias.
import { exponential, laneSum, logarithm, madd } from './lanes';

const LINE: usize = 256;

/** out[o] = Σ weights[o × step + i × pitch] × lines[i], over 32 rows at a time to keep the sums in registers. */
function mix(lines: usize, inputs: i32, weights: usize, step: usize, pitch: usize, outputs: i32, floor: f32, out: usize): void {
  const lowest = f32x4.splat(floor);
  for (let o: usize = 0; o < <usize>outputs; o++) {
    for (let half: usize = 0; half < LINE; half += 128) {
      let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
      let weight = weights + o * step;
      for (let at = lines + half; at < lines + <usize>inputs * LINE; at += LINE, weight += pitch) {
        const w = v128.load32_splat(weight);
        a = madd(w, v128.load(at), a);
        b = madd(w, v128.load(at, 16), b);
        c = madd(w, v128.load(at, 32), c);
        d = madd(w, v128.load(at, 48), d);
        e = madd(w, v128.load(at, 64), e);
        f = madd(w, v128.load(at, 80), f);
        g = madd(w, v128.load(at, 96), g);
        h = madd(w, v128.load(at, 112), h);
      }
      const to = out + o * LINE + half;
      v128.store(to, f32x4.pmax(a, lowest));
      v128.store(to, f32x4.pmax(b, lowest), 16);
      v128.store(to, f32x4.pmax(c, lowest), 32);
      v128.store(to, f32x4.pmax(d, lowest), 48);
      v128.store(to, f32x4.pmax(e, lowest), 64);
      v128.store(to, f32x4.pmax(f, lowest), 80);
      v128.store(to, f32x4.pmax(g, lowest), 96);
      v128.store(to, f32x4.pmax(h, lowest), 112);
    }
  }
}

/** sums[o][i] += errors[o] · lines[i], left in four lanes each. */
function correlate(lines: usize, inputs: i32, errors: usize, outputs: i32, sums: usize): void {
  for (let o: usize = 0; o < <usize>outputs; o++) {
    for (let half: usize = 0; half < LINE; half += 128) {
      const error = errors + o * LINE + half;
      const a = v128.load(error), b = v128.load(error, 16), c = v128.load(error, 32), d = v128.load(error, 48);
      const e = v128.load(error, 64), f = v128.load(error, 80), g = v128.load(error, 96), h = v128.load(error, 112);
      let sum = sums + 16 * o * <usize>inputs;
      for (let at = lines + half; at < lines + <usize>inputs * LINE; at += LINE, sum += 16) {
        const first = madd(a, v128.load(at), madd(b, v128.load(at, 16), madd(c, v128.load(at, 32), f32x4.mul(d, v128.load(at, 48)))));
        const second = madd(e, v128.load(at, 64), madd(f, v128.load(at, 80), madd(g, v128.load(at, 96), f32x4.mul(h, v128.load(at, 112)))));
        v128.store(sum, f32x4.add(v128.load(sum), f32x4.add(first, second)));
      }
    }
  }
}

/** Class probabilities of one block. `hidden` is room for units + 1 lines, of which the last holds ones. */
export function networkForward(block: usize, inputs: i32, units: i32, classes: i32, weights: usize, hidden: usize, out: usize): void {
  mix(block, inputs + 1, weights, 4 * (inputs + 1), 4, units, 0, hidden);
  mix(hidden, units + 1, weights + 4 * units * (inputs + 1), 4 * (units + 1), 4, classes, -f32.MAX_VALUE, out);
  const end = out + <usize>classes * LINE;
  for (let lane = out; lane < out + LINE; lane += 16) {
    let largest = v128.load(lane);
    for (let at = lane + LINE; at < end; at += LINE) largest = f32x4.pmax(largest, v128.load(at));
    let total = f32x4.splat(0);
    for (let at = lane; at < end; at += LINE) {
      const value = exponential(f32x4.sub(v128.load(at), largest));
      v128.store(at, value);
      total = f32x4.add(total, value);
    }
    for (let at = lane; at < end; at += LINE) v128.store(at, f32x4.div(v128.load(at), total));
  }
}

/**
 * Adds the gradient of the cross-entropy to `sums` (four lanes a weight), and returns the loss. After its inputs and
 * its ones, a block has a line of classes as floats, with -1 for a row of padding.
 */
export function networkGradient(
  blocks: usize, count: i32, inputs: i32, units: i32, classes: i32, weights: usize, hidden: usize, errors: usize, back: usize, sums: usize,
): f64 {
  const zero = f32x4.splat(0), one = f32x4.splat(1);
  const firstLayer = <usize>(units * (inputs + 1));
  let loss: f64 = 0;
  for (let index: usize = 0; index < <usize>count; index++) {
    const block = blocks + index * <usize>(inputs + 2) * LINE;
    networkForward(block, inputs, units, classes, weights, hidden, errors);
    let logs = zero;
    for (let lane: usize = 0; lane < LINE; lane += 16) {
      const truth = v128.load(block + <usize>(inputs + 1) * LINE + lane);
      const isReal = f32x4.ge(truth, zero);
      let likelihood = one;
      for (let c = 0; c < classes; c++) {
        const at = errors + <usize>c * LINE + lane;
        const isTrue = f32x4.eq(truth, f32x4.splat(<f32>c));
        likelihood = v128.bitselect(v128.load(at), likelihood, isTrue);
        v128.store(at, v128.and(f32x4.sub(v128.load(at), v128.and(one, isTrue)), isReal));
      }
      logs = f32x4.add(logs, logarithm(likelihood));
    }
    loss -= laneSum(logs);
    correlate(hidden, units + 1, errors, classes, sums + 16 * firstLayer);
    mix(errors, classes, weights + 4 * firstLayer, 4, 4 * (units + 1), units, -f32.MAX_VALUE, back);
    for (let at: usize = 0; at < <usize>units * LINE; at += 16) {
      v128.store(back + at, v128.and(v128.load(back + at), f32x4.gt(v128.load(hidden + at), zero)));
    }
    correlate(block, inputs + 1, back, units, sums);
  }
  return loss;
}
