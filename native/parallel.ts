import type { THREAD_TASKS } from './thread-tasks';

/**
 * Runs one task on each input, and returns the results in order. Work is always cut into the same pieces, so the
 * result does not depend on the count of cores. Large inputs belong in shared memory, or each thread gets a copy.
 */
export type Parallel<Tasks extends Record<string, (input: never) => unknown> = typeof THREAD_TASKS> = <
  Name extends keyof Tasks & string,
>(
  task: Name,
  inputs: Parameters<Tasks[Name]>[0][],
) => Promise<Awaited<ReturnType<Tasks[Name]>>[]>;

type TypedArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;
type TypedArrayClass<Kind extends TypedArray> = { new (buffer: SharedArrayBuffer): Kind; BYTES_PER_ELEMENT: number };

export function sharedFloats(length: number): Float32Array {
  return new Float32Array(new SharedArrayBuffer(4 * length));
}

/** The same values in memory that threads can read without a copy. */
export function shared<Kind extends TypedArray>(values: Kind): Kind {
  if (values.buffer instanceof SharedArrayBuffer) return values;
  const copy = new (values.constructor as TypedArrayClass<Kind>)(new SharedArrayBuffer(values.byteLength));
  copy.set(values);
  return copy;
}

/** Cuts 0 to `count` into ranges of at most `size`. */
export function slices(count: number, size: number): { from: number; to: number }[] {
  return Array.from({ length: Math.ceil(count / size) }, (_, index) => ({
    from: index * size,
    to: Math.min(count, (index + 1) * size),
  }));
}

export function concatenate<Kind extends TypedArray>(kind: new (length: number) => Kind, parts: Kind[]): Kind {
  const whole = new kind(parts.reduce((total, part) => total + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
