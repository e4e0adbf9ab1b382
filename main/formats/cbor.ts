import { Encoder } from 'cbor-x/index-no-eval';

/** Plain CBOR with typed arrays (RFC 8746), without this library's own extensions. */
const codec = new Encoder({ useRecords: false, mapsAsObjects: true, tagUint8Array: true, variableMapSize: true });

export function toCbor(value: unknown): Uint8Array {
  return codec.encode(value);
}

export function fromCbor(bytes: Uint8Array): unknown {
  return codec.decode(bytes);
}
