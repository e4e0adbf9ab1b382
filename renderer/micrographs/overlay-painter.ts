import { colourBytes, LEFT_OUT_COLOUR } from '../../native/colours';
import { shapeAt, shapeCount } from '../../native/imaging/components';
import { levelAt } from '../../native/imaging/shading-grid';
import { boundsOf, contains, seek } from '../../native/imaging/runs';
import { clamp, range } from '../../native/statistics/summary';
import { outlinePath } from '../shared/outline';
import type { Result } from './types';

/** Canvas pixel = image pixel × zoom + offset. */
export interface View {
  zoom: number;
  offsetX: number;
  offsetY: number;
}

interface Look {
  /** As #rrggbb, or null to leave a defect out. */
  colourOf: (defect: number) => string | null;
  selected: number | null;
  /** A threshold to show in place of the outlines, with the picture to apply it to. */
  preview: { threshold: number; picture: ImageData } | null;
}

/** Smaller on screen than this, a defect is a dot: an outline would look the same, and cost far more. */
const SMALLEST_OUTLINE_PX = 7;
const MOST_CACHED_PATHS = 20_000;
const packed = (colour: string, alpha: number): number =>
  new Uint32Array(Uint8Array.of(...colourBytes(colour), alpha).buffer)[0];
const LEFT_OUT = packed(LEFT_OUT_COLOUR, 115);
const PREVIEW = packed('#ff3030', 215);

/** Draws one analysis over the viewer, in time that follows what is on screen. */
export class OverlayPainter {
  private readonly boxes;
  private readonly paths = new Map<number, Path2D>();
  private raster = new ImageData(1, 1);

  constructor(
    private readonly result: Result,
    private readonly image: { width: number; height: number },
  ) {
    this.boxes = range(shapeCount(result.defects)).map((defect) => boundsOf(shapeAt(result.defects, defect)));
  }

  placeOf(defect: number): { xPx: number; yPx: number; spanPx: number } {
    const { left, top, right, bottom } = this.boxes[defect];
    return { xPx: (left + right) / 2, yPx: (top + bottom) / 2, spanPx: Math.max(right - left, bottom - top) };
  }

  /** The defect under a point, or else the nearest whose box lies within reach. */
  defectAt(x: number, y: number, reachPx: number): number | null {
    let [nearest, least]: [number | null, number] = [null, Infinity];
    for (const [defect, { left, top, right, bottom }] of this.boxes.entries()) {
      if (x < left - reachPx || x > right + reachPx || y < top - reachPx || y > bottom + reachPx) continue;
      if (contains(shapeAt(this.result.defects, defect), Math.floor(x), Math.floor(y))) return defect;
      const distance = Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2);
      if (distance < least) [nearest, least] = [defect, distance];
    }
    return nearest;
  }

  paint(context: CanvasRenderingContext2D, view: View, { colourOf, selected, preview }: Look): void {
    const { width, height } = context.canvas;
    const { zoom, offsetX, offsetY } = view;
    if (this.raster.width !== width || this.raster.height !== height) this.raster = new ImageData(width, height);
    const pixels = new Uint32Array(this.raster.data.buffer).fill(0);
    this.shade(pixels, view, preview);

    const outlined: [number, string][] = [];
    const dotColours = new Map<string, number>();
    for (let defect = 0; defect < this.boxes.length && !preview; defect++) {
      const box = this.boxes[defect];
      const [left, top] = [box.left * zoom + offsetX, box.top * zoom + offsetY];
      const [right, bottom] = [box.right * zoom + offsetX, box.bottom * zoom + offsetY];
      const colour = right >= 0 && bottom >= 0 && left < width && top < height && colourOf(defect);
      if (!colour) continue;
      if (Math.max(right - left, bottom - top) >= SMALLEST_OUTLINE_PX) {
        outlined.push([defect, colour]);
        continue;
      }
      const dot = dotColours.get(colour) ?? packed(colour, 255);
      dotColours.set(colour, dot);
      for (let y = Math.max(0, top | 0); y < Math.min(height, bottom + 0.5); y++) {
        for (let x = Math.max(0, left | 0); x < Math.min(width, right + 0.5); x++) pixels[y * width + x] = dot;
      }
    }
    context.putImageData(this.raster, 0, 0);

    context.setTransform(zoom, 0, 0, zoom, offsetX, offsetY);
    context.lineWidth = (1.6 * devicePixelRatio) / zoom;
    context.lineCap = 'square';
    if (this.paths.size > MOST_CACHED_PATHS) this.paths.clear();
    for (const [defect, colour] of outlined) {
      const path = this.paths.get(defect) ?? outlinePath(shapeAt(this.result.defects, defect));
      this.paths.set(defect, path);
      context.strokeStyle = colour;
      context.stroke(path);
    }
    if (selected !== null) {
      const { left, top, right, bottom } = this.boxes[selected];
      const margin = (8 * devicePixelRatio) / zoom;
      for (const [colour, lineWidth] of [
        ['#000', 4],
        ['#fff', 2],
      ] as const) {
        Object.assign(context, { strokeStyle: colour, lineWidth: (lineWidth * devicePixelRatio) / zoom });
        context.strokeRect(left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin);
      }
    }
    context.resetTransform();
  }

  /** Tints what was not examined and, for a preview, marks what is darker than the threshold in what was. */
  private shade(pixels: Uint32Array, { zoom, offsetX, offsetY }: View, preview: Look['preview']): void {
    const { width, height } = this.raster;
    const { examined, greyScale } = this.result;
    const toScreen = (x: number): number => clamp(Math.round(x * zoom + offsetX), 0, width);
    for (let row = 0; row < height; row++) {
      const y = Math.floor((row + 0.5 - offsetY) / zoom);
      if (y < 0 || y >= this.image.height) continue;
      const line = row * width;
      pixels.fill(LEFT_OUT, line + toScreen(0), line + toScreen(this.image.width));
      for (let i = seek(examined, 0, y); examined[i] === y; i += 3) {
        const [from, to] = [toScreen(examined[i + 1]), toScreen(examined[i + 2])];
        pixels.fill(0, line + from, line + to);
        if (!preview || !greyScale) continue;
        for (let x = from, limit = 0; x < to; x++) {
          if ((x - from) % 16 === 0) limit = preview.threshold * levelAt(greyScale.shading, (x - offsetX) / zoom, y);
          if (preview.picture.data[4 * (line + x) + 1] < limit) pixels[line + x] = PREVIEW;
        }
      }
    }
  }
}
