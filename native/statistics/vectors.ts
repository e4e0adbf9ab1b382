export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** target += factor × values, in place. */
export function addTo(target: Float64Array, values: Float64Array, factor: number): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * values[i];
  return target;
}
