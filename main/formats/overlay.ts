import sharp from 'sharp';
import { colourBytes, LEFT_OUT_COLOUR } from '../../native/colours';
import { shapeAt, shapeCount, type Shapes } from '../../native/imaging/components';
import { wholeBox, type GreyImage } from '../../native/imaging/image';
import { dilate } from '../../native/imaging/morphology';
import { boxRuns } from '../../native/imaging/rasterise';
import { intersect, rescale, subtract, type Runs } from '../../native/imaging/runs';

const LEFT_OUT_TINT = colourBytes(LEFT_OUT_COLOUR);

export interface Overlay {
  image: GreyImage;
  /** The size that the outlines are for, where `image` has already been shrunk. */
  fullSize?: { width: number; height: number };
  examined: Runs;
  defects: Shapes;
  /** For each defect, as #rrggbb. */
  colours: string[];
}

/** The micrograph with each defect outlined in its class's colour and all that was not examined tinted blue. */
export async function drawOverlay(
  { image, fullSize = image, examined, defects, colours }: Overlay,
  longestSidePx: number,
): Promise<ReturnType<typeof sharp>> {
  const factor = Math.min(1, longestSidePx / Math.max(fullSize.width, fullSize.height));
  const [width, height] = [fullSize.width, fullSize.height].map((side) => Math.max(1, Math.round(side * factor)));
  const pixels = await sharp(image.data, {
    raw: { width: image.width, height: image.height, channels: 1 },
    limitInputPixels: false,
  })
    .resize(width, height, { fit: 'fill', kernel: 'linear' })
    .toColourspace('srgb')
    .raw()
    .toBuffer();
  const blend = (runs: Runs, colour: Uint8Array, share: number): void => {
    for (let i = 0; i < runs.length; i += 3) {
      if (runs[i] < 0 || runs[i] >= height) continue;
      const end = 3 * (runs[i] * width + Math.min(width, runs[i + 2]));
      for (let at = 3 * (runs[i] * width + Math.max(0, runs[i + 1])); at < end; at++)
        pixels[at] += (colour[at % 3] - pixels[at]) * share;
    }
  };
  const shrink = (runs: Runs): Runs =>
    factor < 1 ? rescale(runs, width / fullSize.width, height / fullSize.height) : runs;

  const whole = boxRuns(wholeBox({ width, height }));
  blend(subtract(whole, intersect(whole, shrink(examined))), LEFT_OUT_TINT, 0.45);
  const lineWidth = Math.max(1, Math.round(Math.max(width, height) / 1500));
  for (let defect = 0; defect < shapeCount(defects); defect++) {
    const full = shapeAt(defects, defect);
    const shrunk = shrink(full);
    // A defect that is smaller than a pixel of the overlay still gets its mark.
    const [x, y] = [Math.floor(full[1] * factor), Math.floor(full[0] * factor)];
    const shape = shrunk.length > 0 ? shrunk : Int32Array.of(y, x, x + 1);
    blend(subtract(dilate(shape, lineWidth), shape), colourBytes(colours[defect]), 1);
  }
  return sharp(pixels, { raw: { width, height, channels: 3 } });
}
