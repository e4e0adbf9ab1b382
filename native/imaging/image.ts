// Coordinates: x runs right and y down from the image's top-left corner. Pixel (i, j) covers [i, i + 1) × [j, j + 1),
// so its centre is (i + 0.5, j + 0.5). Every end of a range is exclusive.

export interface GreyImage {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The size of a pixel. Code takes `PixelSize | null`, so that pixels never pass for micrometres. */
export interface PixelSize {
  umPerPx: number;
  /** A pixel's height over its width. */
  aspect: number;
}

export function wholeBox(image: { width: number; height: number }): Box {
  return { left: 0, top: 0, right: image.width, bottom: image.height };
}

export function boxWidth(box: Box): number {
  return box.right - box.left;
}

export function boxHeight(box: Box): number {
  return box.bottom - box.top;
}

export function shortSide(box: Box): number {
  return Math.min(boxWidth(box), boxHeight(box));
}

export function growBox(box: Box, byX: number, byY = byX): Box {
  return { left: box.left - byX, top: box.top - byY, right: box.right + byX, bottom: box.bottom + byY };
}

export function joinBoxes(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export function boxesOverlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

export function pixelAreaUm2(pixel: PixelSize): number {
  return pixel.umPerPx ** 2 * pixel.aspect;
}
