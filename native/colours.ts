/** The red, green and blue of #rrggbb. */
export function colourBytes(colour: string): Uint8Array {
  return Uint8Array.from([1, 3, 5], (at) => parseInt(colour.slice(at, at + 2), 16));
}

/** Tints what was not examined. */
export const LEFT_OUT_COLOUR = '#283c8c';
