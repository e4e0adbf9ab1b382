import type { Recipe } from '../../../native/imaging/recipe';
import { share } from '../../../native/wording';
import type { ReportContent } from './content';

const BLURS = {
  always: 'after a 5 × 5 Gaussian blur',
  'when-noisy': 'after a 5 × 5 Gaussian blur where the image was noisy',
  never: 'without a blur',
};

function recipeWords(
  title: string,
  { method, grey, blur, region, noiseFloorPx, smallestDiameterUm, maskHoles }: Recipe,
): string {
  return [
    `Recipe ${title}: the ${grey === 'green' ? 'green channel' : 'luma'} was thresholded by Otsu’s method, ${BLURS[blur]},`,
    method === 'guarded'
      ? `on the specimen alone, with shading removed and with resin, scale bars${maskHoles ? ' and designed holes' : ''} left out.`
      : 'on the whole image.',
    `${region === 'centre' ? 'The central 2 × 2 mm' : 'The whole specimen'} was examined.`,
    `Specks under ${noiseFloorPx} pixels${smallestDiameterUm > 0 ? ` or ${smallestDiameterUm} µm` : ''} were not counted.`,
  ].join(' ');
}

/** Paragraphs made from the recipes, models and rules that the figures came from. */
export function methodsOf({ parts, criteria, version }: ReportContent): string[] {
  const sections = parts.flatMap((part) => part.sections);
  const ofSections = sections.flatMap(({ summary, recipe, recipeSettings }) =>
    summary.isMask ? 'Binary masks were taken as they are.' : recipeWords(recipe, recipeSettings),
  );
  const ofModels = sections.flatMap(({ card, model }) =>
    card
      ? [
          `Classes are from ${model ?? ''}, except where a person gave one. ${card.method}, trained on ${card.data}.`,
          card.validation ? ` Accuracy ${share(card.validation.accuracy)} (${card.validation.scheme}). ` : ' ',
          card.limits.join(' '),
          card.credit ? ` Data: ${card.credit}.` : '',
        ].join('')
      : [],
  );
  const ofScans = parts.flatMap((part) =>
    part.scans.map(
      ({ typedBy }) =>
        `CT pores were typed by ${typedBy}. Their size is the equivalent diameter, which is less than the length of a flat pore, and is taken as good to one voxel where the voxel size is known.`,
    ),
  );
  const statistics = `Porosity is the share of the examined pixels that lie in defects. Its range spans the threshold band (a threshold 10% of the metal’s grey lower and higher) and the 95% interval between fields of ${criteria.fieldMm2} mm², calculated after ASTM E1245. A defect’s size is its largest Feret diameter, good to the threshold band or one pixel. The largest defect to expect is from a Gumbel law, fitted by maximum likelihood to the fields that hold a defect, calculated after ASTM E2283.`;
  return [
    ...new Set([...ofSections, ...ofModels, ...(sections.length > 0 ? [statistics] : []), ...ofScans]),
    `A limit that lies inside a figure’s range is too close to call. Made with PoreLens ${version}.`,
  ];
}
