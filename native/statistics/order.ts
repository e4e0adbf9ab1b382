/** The places of the keys in sorted order, by a stable radix sort. NaN comes last either way. */
export function sortedOrder(keys: Float32Array, descending = false): Uint32Array {
  const bits = new Uint32Array(keys.buffer, keys.byteOffset, keys.length);
  const ranks = new Uint32Array(keys.length);
  let order = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    // Flipping the sign bit, and every bit of a negative number, makes floats sort as unsigned integers.
    const rank = bits[i] ^ ((bits[i] >> 31) | 0x80000000);
    ranks[i] = Number.isNaN(keys[i]) ? 0xffffffff : descending ? ~rank : rank;
    order[i] = i;
  }
  let next = new Uint32Array(keys.length);
  for (let shift = 0; shift < 32; shift += 11) {
    const starts = new Uint32Array(2049);
    for (let i = 0; i < ranks.length; i++) starts[((ranks[i] >>> shift) & 2047) + 1]++;
    for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
    for (let i = 0; i < order.length; i++) next[starts[(ranks[order[i]] >>> shift) & 2047]++] = order[i];
    [order, next] = [next, order];
  }
  return order;
}
