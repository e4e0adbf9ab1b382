// The three ways to tell pores from metal: a binary mask as it is, plain Otsu, and the guarded method.
import { clamp } from '../statistics/summary';
import { poresAreWhite } from './binary-mask';
import { wholeBox, type Box, type GreyImage, type PixelSize } from './image';
import { findPicture } from './margins';
import { dilate } from './morphology';
import { fewValues, gaussianBlur, thresholdRuns, type Cut } from './passes';
import { boxRuns } from './rasterise';
import type { Adjustments, Recipe } from './recipe';
import { areaOf, boundsOf, intersect, NO_RUNS, subtract, union, unionAll, type Runs } from './runs';
import { findScaleBars } from './scale-bars';
import { blockLevels, estimateIllumination, SATURATED_GREY, type Illumination } from './shading';
import type { Shading } from './shading-grid';
import { findSpecimen, resinRegions, type Specimen } from './specimen';
import { findComponents, keepRegions } from './components';
import { chooseThreshold, correctedHistogram, greyHistogram, SENSITIVITY_STEP, thresholdOtsu } from './threshold';

const SMALLEST_SIDE_PX = 32;
const DARKEST_METAL = 16;
const NOISY_SHARE = 0.085;

export interface Section {
  image: GreyImage;
  /** Pixels that the file says are no picture: transparent ones, and a data bar that its tags declare. */
  absent: Runs;
  pixel: PixelSize | null;
  recipe: Recipe;
  adjustments: Adjustments;
}

/** What the threshold panel needs to preview another threshold without the worker. */
export interface GreyScale {
  threshold: number;
  automaticThreshold: number;
  histogram: number[];
  shading: Shading;
}

interface Phases {
  specimen: Runs;
  dark: Runs;
  /** `dark` at the lower and the higher threshold. A mask has neither. */
  band: [Runs, Runs] | null;
  greyScale: GreyScale | null;
  /** Why there can be no porosity. */
  refusal: string | null;
  notes: string[];
}

export function separatePhases(section: Section): Phases {
  const { image, absent, recipe, adjustments } = section;
  const picture = boundsOf(subtract(boxRuns(wholeBox(image)), absent));
  const values = fewValues(image.data.subarray(picture.top * image.width, picture.bottom * image.width));
  if (values?.length === 2 || (values && adjustments.maskPores !== 'automatic')) {
    return maskPhases(section, picture, values.length === 2 ? values[1] : 128);
  }
  if (Math.min(picture.right - picture.left, picture.bottom - picture.top) < SMALLEST_SIDE_PX) {
    return refused(`the image is too small to tell pores from metal (under ${SMALLEST_SIDE_PX} pixels a side)`);
  }
  if (isLossyMask(image)) return maskPhases(section, picture, 128);
  return recipe.method === 'plain-otsu' ? plainPhases(section) : guardedPhases(section, picture);
}

function refused(refusal: string): Phases {
  return { specimen: NO_RUNS, dark: NO_RUNS, band: null, greyScale: null, refusal, notes: [] };
}

/** A mask of white pores that was saved as JPEG or resized: nearly all black or white, with the black as its metal. */
function isLossyMask(image: GreyImage): boolean {
  const step = Math.ceil(image.data.length / 5000) | 1;
  let [probes, black, white] = [0, 0, 0];
  for (let i = 0; i < image.data.length; i += step, probes++) {
    if (image.data[i] <= 24) black++;
    else if (image.data[i] >= 232) white++;
  }
  if (black + white < 0.95 * probes || black < white) return false;
  const [dark] = thresholdRuns(image, [{ limit: 128 }]);
  const whiteShare = 1 - areaOf(dark) / image.data.length;
  return whiteShare > 0 && white >= 0.5 * Math.floor(whiteShare * probes) && poresAreWhite(dark, wholeBox(image));
}

function maskPhases({ image, absent, pixel, recipe, adjustments }: Section, picture: Box, white: number): Phases {
  const whole = boxRuns(picture);
  const black = intersect(thresholdRuns(image, [{ limit: white }])[0], whole);
  const whitePores =
    adjustments.maskPores === 'automatic' ? poresAreWhite(black, picture) : adjustments.maskPores === 'white';
  const dark = whitePores ? subtract(whole, black) : black;
  const notes = [`Read as a binary mask, with ${whitePores ? 'white' : 'black'} as pore.`];
  const found =
    recipe.method === 'guarded' && findSpecimen({ dark, absent, picture, pixel, maskHoles: recipe.maskHoles });
  if (found) notes.push(...specimenNotes(found));
  return {
    specimen: found ? found.runs : subtract(whole, absent),
    dark,
    band: null,
    greyScale: null,
    refusal: null,
    notes,
  };
}

function plainPhases({ image: original, absent, recipe, adjustments }: Section): Phases {
  const image = recipe.blur === 'always' ? gaussianBlur(original) : original;
  const specimen = subtract(boxRuns(wholeBox(image)), absent);
  const shading = { box: wholeBox(image), columns: 1, rows: 1, levels: [255] };
  const levels = blockLevels(shading, image);
  const automaticThreshold = (thresholdOtsu(greyHistogram(image)).bin + 0.5) / 255;
  const threshold = adjustments.threshold ?? automaticThreshold;
  const histogram = [...correctedHistogram(image, levels, specimen)];
  return {
    specimen,
    ...cutBand(image, levels, threshold),
    greyScale: { threshold, automaticThreshold, histogram, shading },
    refusal: null,
    notes: [],
  };
}

function guardedPhases(section: Section, declared: Box): Phases {
  const { recipe, adjustments } = section;
  const picture = findPicture(section.image, declared);
  const illumination = estimateIllumination(section.image, picture);
  if (illumination.metalGrey < DARKEST_METAL) return refused('the image is black, or too dark to show any metal');

  const blurred = recipe.blur === 'always' || (recipe.blur === 'when-noisy' && illumination.noiseShare > NOISY_SHARE);
  const image = blurred ? gaussianBlur(section.image) : section.image;
  const { shading } = illumination;
  const levels = blockLevels(shading, image);
  const { specimen, notes } = outlineSpecimen({ ...section, image }, picture, illumination, levels);
  if (specimen.length === 0) return refused('no specimen was found in the image');
  if (blurred && recipe.blur === 'when-noisy')
    notes.push('The image is noisy, so it was blurred before the threshold.');

  const counts = correctedHistogram(image, levels, specimen);
  const choice = chooseThreshold(counts, illumination.surroundShare);
  const isAutomatic = adjustments.threshold === null;
  const threshold = adjustments.threshold ?? choice.threshold;
  const greyScale = { threshold, automaticThreshold: choice.threshold, histogram: [...counts], shading };
  if (isAutomatic && choice.doubt) {
    return {
      ...refused(`${choice.doubt}. Set the threshold yourself, or image the section unetched`),
      specimen,
      greyScale,
      notes,
    };
  }
  if (isAutomatic && choice.skippedPhase) notes.push('A grey phase, lighter than the pores, was counted as metal.');
  return { specimen, ...cutBand(image, levels, threshold), greyScale, refusal: null, notes };
}

function cutBand(image: GreyImage, levels: Float32Array, threshold: number): Pick<Phases, 'dark' | 'band'> {
  const limits = [threshold, Math.max(0, threshold - SENSITIVITY_STEP), threshold + SENSITIVITY_STEP];
  const [dark, lower, higher] = thresholdRuns(
    image,
    limits.map((limit) => ({ limit, levels })),
  );
  return { dark, band: [lower, higher] };
}

function outlineSpecimen(
  { image, absent, pixel, recipe }: Section,
  picture: Box,
  illumination: Illumination,
  levels: Float32Array,
): { specimen: Runs; notes: string[] } {
  const { metalGrey, surroundShare } = illumination;
  const whole = boxRuns(picture);
  // Halfway to the resin, which may be much lighter than the pores.
  const cuts: Cut[] = [
    {
      limit: surroundShare !== null && surroundShare < 0.85 ? clamp((1 + surroundShare) / 2, 0.55, 0.88) : 0.6,
      levels,
    },
  ];
  // White labels can be told only from metal that is not itself white.
  if (metalGrey < 225) cuts.push({ limit: metalGrey < 180 ? 235 : SATURATED_GREY, bright: true });
  const [dark, white = NO_RUNS] = thresholdRuns(image, cuts).map((runs) => intersect(runs, whole));

  const bars = unionAll([...findScaleBars(dark, picture), ...findScaleBars(white, picture)].map(boxRuns));
  const whiteRegions = findComponents(surroundShare !== null && surroundShare > 1 ? white : NO_RUNS);
  const isSurround = resinRegions(whiteRegions, picture);
  const whiteSurround = dilate(
    keepRegions(whiteRegions, (_, label) => isSurround[label]),
    2,
  );
  const found = findSpecimen({
    dark: subtract(dark, bars),
    absent: union(absent, union(bars, whiteSurround)),
    picture,
    pixel,
    maskHoles: recipe.maskHoles,
  });

  const notes = specimenNotes(found);
  if (bars.length > 0) notes.push('A burnt-in scale bar or label was left out.');
  if (areaOf(whole) < 0.99 * image.data.length || whiteSurround.length > 0)
    notes.push('Padding or a data bar was left out.');
  return { specimen: found.runs, notes };
}

function specimenNotes({ hasResin, designedHoles }: Specimen): string[] {
  const notes = hasResin ? ['The surround of the specimen was left out.'] : [];
  if (designedHoles === 1) notes.push('One large opening was left out as a designed hole.');
  if (designedHoles > 1) notes.push(`${designedHoles} large openings were left out as designed holes.`);
  return notes;
}
