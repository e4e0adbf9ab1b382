import type { Box, PixelSize } from './image';
import { boxRuns, polygonRuns } from './rasterise';
import type { Adjustments, Recipe } from './recipe';
import { boundsOf, intersect, subtract, unionAll, type Runs } from './runs';

const CENTRE_SIDE_UM = 2000;

/** The part of the specimen to examine. Null where the central square is asked for without a scale. */
export function examinedRegion(
  specimen: Runs,
  recipe: Recipe,
  adjustments: Adjustments,
  pixel: PixelSize | null,
): Runs | null {
  let region = specimen;
  if (adjustments.region) {
    region = intersect(specimen, polygonRuns(adjustments.region));
  } else if (recipe.region === 'centre') {
    if (!pixel) return null;
    region = intersect(specimen, boxRuns(centralSquare(boundsOf(specimen), pixel)));
  }
  return subtract(region, unionAll(adjustments.exclusions.map(polygonRuns)));
}

function centralSquare(box: Box, { umPerPx, aspect }: PixelSize): Box {
  const width = Math.min(box.right - box.left, Math.round(CENTRE_SIDE_UM / umPerPx));
  const height = Math.min(box.bottom - box.top, Math.round(CENTRE_SIDE_UM / (umPerPx * aspect)));
  const left = (box.left + box.right - width) >> 1;
  const top = (box.top + box.bottom - height) >> 1;
  return { left, top, right: left + width, bottom: top + height };
}
