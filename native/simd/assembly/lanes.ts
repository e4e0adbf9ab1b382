// @inline
export function laneSum(lanes: v128): f64 {
  return <f64>f32x4.extract_lane(lanes, 0) + <f64>f32x4.extract_lane(lanes, 1) + <f64>f32x4.extract_lane(lanes, 2) + <f64>f32x4.extract_lane(lanes, 3);
}

/** a × b + c */
// @inline
export function madd(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

/** eˣ for x ≤ 0, as 2ⁿ times a Taylor series of the remainder. */
// @inline
export function exponential(x: v128): v128 {
  const bounded = f32x4.pmax(x, f32x4.splat(-60));
  const n = f32x4.nearest(f32x4.mul(bounded, f32x4.splat(1.44269504)));
  const r = madd(n, f32x4.splat(-0.69314718), bounded);
  let series = madd(r, f32x4.splat(1.0 / 720), f32x4.splat(1.0 / 120));
  series = madd(r, madd(r, series, f32x4.splat(1.0 / 24)), f32x4.splat(1.0 / 6));
  series = madd(r, madd(r, madd(r, series, f32x4.splat(0.5)), f32x4.splat(1)), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(n), 23));
}

/** ln x for x > 0, as its exponent plus the series 2 artanh((m − 1) / (m + 1)) of its mantissa. */
// @inline
export function logarithm(x: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, f32x4.splat(0.70710678)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const t = f32x4.div(f32x4.sub(mantissa, f32x4.splat(1)), f32x4.add(mantissa, f32x4.splat(1)));
  const tt = f32x4.mul(t, t);
  const series = madd(tt, madd(tt, madd(tt, f32x4.splat(2.0 / 7), f32x4.splat(0.4)), f32x4.splat(2.0 / 3)), f32x4.splat(2));
  return madd(f32x4.convert_i32x4_s(exponent), f32x4.splat(0.69314718), f32x4.mul(t, series));
}
