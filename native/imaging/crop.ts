import { findComponents, largestArea, shapeAt, splitRegions } from './components';
import { wholeBox, type GreyImage } from './image';
import { fewValues, thresholdRuns } from './passes';
import { boxRuns } from './rasterise';
import { subtract, type Runs } from './runs';
import { greyHistogram, thresholdOtsu } from './threshold';
import { sum } from '../statistics/summary';

/** A crop's bright pixels, and the share of its corners that they cover. */
export interface Crop {
  width: number;
  height: number;
  bright: Runs;
  brightCorners: number;
}

export function thresholdCrop(image: GreyImage): Crop {
  const { width, height, data } = image;
  const values = fewValues(data);
  // JPEG leaves a faint ring round a mask's edge, which the middle grey passes over.
  const limit = values
    ? values.length === 2
      ? values[1]
      : 128
    : isNearlyBinary(image)
      ? 128
      : thresholdOtsu(greyHistogram(image)).bin + 1;
  const [bright] = thresholdRuns(image, [{ limit, bright: true }]);
  const corners = [0, width - 1, (height - 1) * width, data.length - 1].filter((at) => data[at] >= limit);
  return { width, height, bright, brightCorners: corners.length / 4 };
}

function isNearlyBinary({ data }: GreyImage): boolean {
  const step = Math.ceil(data.length / 400);
  let extreme = 0;
  for (let i = 0; i < data.length; i += step) if (data[i] < 24 || data[i] > 231) extreme++;
  return extreme >= (0.85 * data.length) / step;
}

/** Whether white is the defect. A whole set is judged at once, since one tight crop may be all defect. */
export function defectsAreBright(crops: Crop[]): boolean {
  return sum(crops.map(({ brightCorners }) => brightCorners)) <= 0.5 * crops.length;
}

/** The largest piece of the crop's defect, or null for a blank crop. */
export function cropShape(crop: Crop, isBright: boolean): Runs | null {
  const components = findComponents(isBright ? crop.bright : subtract(boxRuns(wholeBox(crop)), crop.bright));
  const largest = largestArea(components);
  return largest > 0
    ? shapeAt(
        splitRegions(components, (areaPx) => areaPx === largest),
        0,
      )
    : null;
}
