// Every kernel may read or write up to 64 bytes past the end of a buffer; the caller leaves that slack.

/** One bit for each of 16 pixels that lies below its block's limit. */
// @inline
function below(pixels: usize, limit: usize): u64 {
  return <u64>i8x16.bitmask(i8x16.lt_u(v128.load(pixels), v128.load8_splat(limit)));
}

/** Each level times `share`, rounded up to a byte. */
export function scaleLimits(levels: usize, count: usize, share: f64, limits: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const limit = <i32>ceil(share * <f64>load<f32>(levels + 4 * i));
    store<u8>(limits + i, min(limit, 255));
  }
}

/** For each 16 columns, writes the least and then the greatest value of each column: 32 bytes. */
export function columnRanges(pixels: usize, width: i32, rows: i32, ranges: usize): void {
  const end = pixels + <usize>(rows * width);
  for (let x: usize = 0; x < <usize>width; x += 32) {
    let least = v128.load(pixels + x), greatest = least;
    let nextLeast = v128.load(pixels + x, 16), nextGreatest = nextLeast;
    for (let at = pixels + x + <usize>width; at < end; at += <usize>width) {
      const values = v128.load(at), next = v128.load(at, 16);
      least = i8x16.min_u(least, values);
      greatest = i8x16.max_u(greatest, values);
      nextLeast = i8x16.min_u(nextLeast, next);
      nextGreatest = i8x16.max_u(nextGreatest, next);
    }
    v128.store(ranges + 2 * x, least);
    v128.store(ranges + 2 * x, greatest, 16);
    v128.store(ranges + 2 * x, nextLeast, 32);
    v128.store(ranges + 2 * x, nextGreatest, 48);
  }
}

/** One bit for each of 64 pixels below the limits, whose blocks of 16 start `pitch` bytes apart. */
// @inline
function belowOfFour(pixels: usize, pitch: usize, limits: usize): u64 {
  const low = below(pixels, limits) | (below(pixels + pitch, limits + 1) << 16);
  return low | (below(pixels + 2 * pitch, limits + 2) << 32) | (below(pixels + 3 * pitch, limits + 3) << 48);
}

/** Lists the stretches of 64 columns in which a run may start or end. Most are plain metal, or plain resin. */
function listEdges(ranges: usize, width: i32, limits: usize, flip: u64, list: usize): usize {
  let previous = flip;
  let wasPlain = true;
  for (let x = 0; x < width; x += 64) {
    const some = belowOfFour(ranges + <usize>(2 * x), 32, limits + <usize>(x >> 4));
    const all = belowOfFour(ranges + <usize>(2 * x + 16), 32, limits + <usize>(x >> 4));
    const isPlain = some == 0 || ~all == 0;
    store<i32>(list, x);
    if (!isPlain || !wasPlain || all != previous) list += 4;
    previous = all;
    wasPlain = isPlain;
  }
  return list;
}

/**
 * Writes (y, start, end) for each run of pixels below the limit, or at and above it when `invert` is set.
 * `limits` holds one byte for every 16 columns, `ranges` is from `columnRanges`, and `list` is room for an integer to
 * every 64 columns. Returns the count of integers written.
 */
export function thresholdRuns(pixels: usize, width: i32, rows: i32, ranges: usize, firstY: i32, limits: usize, invert: bool, list: usize, out: usize): i32 {
  const flip: u64 = invert ? ~(<u64>0) : 0;
  const listEnd = listEdges(ranges, width, limits, flip, list);
  let cursor = out;
  for (let row = 0; row < rows; row++) {
    const line = pixels + <usize>(row * width);
    let inside: u64 = 0;
    for (let entry = list; entry < listEnd; entry += 4) {
      const x = load<i32>(entry);
      let bits = belowOfFour(line + <usize>x, 16, limits + <usize>(x >> 4)) ^ flip;
      if (width - x < 64) bits &= ((<u64>1) << <u64>(width - x)) - 1;
      let edges = bits ^ ((bits << 1) | inside);
      while (edges != 0) {
        const column = x + <i32>ctz(edges);
        if (inside) {
          store<i32>(cursor, column, 8);
          cursor += 12;
        } else {
          store<i32>(cursor, firstY + row);
          store<i32>(cursor, column, 4);
        }
        inside ^= 1;
        edges &= edges - 1;
      }
    }
    if (inside) {
      store<i32>(cursor, width, 8);
      cursor += 12;
    }
  }
  return <i32>((cursor - out) >> 2);
}

// @inline
function binomial(a: v128, b: v128, c: v128, d: v128, e: v128): v128 {
  const inner = i16x8.shl(i16x8.add(i16x8.add(b, d), c), 2);
  return i16x8.add(i16x8.add(i16x8.add(a, e), inner), i16x8.shl(c, 1));
}

/**
 * OpenCV's 5 × 5 Gaussian ([1 4 6 4 1] / 16 each way, edges mirrored). `pixels` holds two more rows above and below
 * the `rows` that are written; `sums` is room for one row of 16-bit values with two more at each end.
 */
export function gaussianRows(pixels: usize, width: i32, rows: i32, sums: usize, out: usize): void {
  const stride = <usize>width;
  const first = sums + 4;
  const last = first + (stride - 1) * 2;
  for (let row: usize = 0; row < <usize>rows; row++) {
    for (let x: usize = 0; x < stride; x += 8) {
      const at = pixels + row * stride + x;
      v128.store(first + x * 2, binomial(
        v128.load8x8_u(at), v128.load8x8_u(at + stride), v128.load8x8_u(at + 2 * stride),
        v128.load8x8_u(at + 3 * stride), v128.load8x8_u(at + 4 * stride)));
    }
    store<u16>(first - 2, load<u16>(first + 2));
    store<u16>(first - 4, load<u16>(first + 4));
    store<u16>(last + 2, load<u16>(last - 2));
    store<u16>(last + 4, load<u16>(last - 4));
    for (let x: usize = 0; x < stride; x += 8) {
      const at = sums + x * 2;
      const sum = binomial(v128.load(at), v128.load(at, 2), v128.load(at, 4), v128.load(at, 6), v128.load(at, 8));
      const mean = i16x8.shr_u(i16x8.add(sum, i16x8.splat(128)), 8);
      v128.store64_lane(out + row * stride + x, i8x16.narrow_i16x8_u(mean, mean), 0);
    }
  }
}

/** 16-bit samples to bytes, rounded: (sample + half) >> shift, saturating at 255. */
export function narrowSamples(samples: usize, count: i32, shift: i32, out: usize): void {
  const step: i32 = 1 << shift;
  const half = i16x8.splat(<i16>(step / 2));
  const top = i16x8.splat(255);
  for (let i: usize = 0; i < <usize>count; i += 8) {
    const scaled = i16x8.min_u(i16x8.shr_u(i16x8.add_sat_u(v128.load(samples + i * 2), half), shift), top);
    v128.store64_lane(out + i, i8x16.narrow_i16x8_u(scaled, scaled), 0);
  }
}

/** The place of the first byte that is neither `a` nor `b`, or `count`. */
export function findOther(pixels: usize, count: i32, a: i32, b: i32): i32 {
  const first = i8x16.splat(<i8>a);
  const second = i8x16.splat(<i8>b);
  for (let i = 0; i < count; i += 16) {
    const values = v128.load(pixels + <usize>i);
    const known = i8x16.bitmask(v128.or(i8x16.eq(values, first), i8x16.eq(values, second)));
    if (known != 0xffff) return min(count, i + ctz(~known));
  }
  return count;
}
