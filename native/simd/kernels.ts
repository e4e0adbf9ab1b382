import { kernelsBase64, type KernelName } from './compiled';

/** The exports of `assembly/`, where each is documented. Buffers are passed as byte offsets into `memory`. */
type Kernels = { memory: WebAssembly.Memory } & Record<KernelName, (...values: number[]) => number>;

const compiled = new WebAssembly.Module(Buffer.from(kernelsBase64, 'base64'));
export const kernels = new WebAssembly.Instance(compiled).exports as unknown as Kernels;

const PAGE_BYTES = 65536;
const SLACK_BYTES = 64;

let views = { integers: new Int32Array(0), doubles: new Float64Array(0) };

/** Grows the kernels' memory to at least `bytes`, for callers too hot for `scratch` that lay it out themselves. */
export function reserve(bytes: number): typeof views {
  if (bytes > views.integers.byteLength) {
    kernels.memory.grow(Math.max(0, Math.ceil((bytes - kernels.memory.buffer.byteLength) / PAGE_BYTES)));
    views = { integers: new Int32Array(kernels.memory.buffer), doubles: new Float64Array(kernels.memory.buffer) };
  }
  return views;
}

/** Lays out zeroed buffers in the kernels' memory. They stay valid until the next call. */
export function scratch<Name extends string>(byteSizes: Record<Name, number>): Record<Name, Uint8Array> {
  let end = 1024;
  const places = Object.entries<number>(byteSizes).map(([name, size]) => {
    const start = end;
    end += Math.ceil(size / 16) * 16 + SLACK_BYTES;
    return { name, start, size };
  });
  reserve(end);
  const buffers = places.map(({ name, start, size }) => [
    name,
    new Uint8Array(kernels.memory.buffer, start, size).fill(0),
  ]);
  return Object.fromEntries(buffers) as Record<Name, Uint8Array>;
}

/** A buffer from `scratch`, read as floats. */
export function floatsIn(buffer: Uint8Array): Float32Array {
  return new Float32Array(buffer.buffer, buffer.byteOffset, buffer.length / 4);
}

export function integersIn(buffer: Uint8Array): Int32Array {
  return new Int32Array(buffer.buffer, buffer.byteOffset, buffer.length / 4);
}
