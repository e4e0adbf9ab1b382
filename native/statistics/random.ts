/** Uniform numbers in [0, 1). */
export type Random = () => number;

/** A 32-bit Weyl sequence through an integer hash: neighbouring seeds give unrelated streams. */
export function seededRandom(seed: number): Random {
  let state = mix(seed ^ 0x5bd1e995);
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

/** An integer hash. */
export function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  value = Math.imul(value ^ (value >>> 15), 0x735a2d97);
  return (value ^ (value >>> 15)) >>> 0;
}

/** A standard normal number, by the Box–Muller transform. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function shuffled<Item>(items: Iterable<Item>, random: Random): Item[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}
