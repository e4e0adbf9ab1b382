import { InputError } from '../input-error';
import { findComponents, packShapes, shapeCount, splitRegions, type Shapes } from './components';
import { pixelAreaUm2 } from './image';
import { erode } from './morphology';
import { separatePhases, type GreyScale, type Section } from './phases';
import { examinedRegion } from './region';
import { areaOf, intersect, NO_RUNS, subtract, union, type Runs } from './runs';

const MOST_DEFECTS = 2_000_000;

interface Segmentation {
  examined: Runs;
  defects: Shapes;
  /** For each defect, 1 where the edge of the examined region cuts or touches it. */
  touchesEdge: Uint8Array;
  /** Null where no right figure can be had; `notes` then says why. */
  porosityPercent: number | null;
  /** The porosity at a lower and a higher threshold. */
  porosityBand: [number, number] | null;
  smallestDefectPx: number;
  isMask: boolean;
  greyScale: GreyScale | null;
  notes: string[];
}

export function segment(section: Section): Segmentation {
  const { pixel, recipe, adjustments } = section;
  const { specimen, dark, band, greyScale, notes, ...phases } = separatePhases(section);
  const isMask = !phases.refusal && band === null;
  const region = examinedRegion(specimen, recipe, adjustments, pixel);
  const examined = region ?? NO_RUNS;
  const smallestByDiameter = pixel ? (Math.PI * (recipe.smallestDiameterUm / 2) ** 2) / pixelAreaUm2(pixel) : 0;
  const smallestDefectPx = Math.max(isMask ? 1 : recipe.noiseFloorPx, Math.ceil(smallestByDiameter - 1e-9));
  const common = { examined, smallestDefectPx, isMask, greyScale };

  let refusal = phases.refusal;
  if (!region) refusal ??= 'the central 2 × 2 mm cannot be placed without a scale';
  if (!pixel && recipe.smallestDiameterUm > 0)
    refusal ??= 'the recipe sets a smallest defect in µm, which needs a scale';
  if (examined.length === 0) refusal ??= 'the region holds no specimen';
  if (refusal) {
    const none = { defects: packShapes([]), touchesEdge: new Uint8Array(), porosityPercent: null, porosityBand: null };
    return { ...common, ...none, notes: [`No porosity figure: ${refusal}.`, ...notes] };
  }

  const components = findComponents(intersect(dark, examined));
  const defects = splitRegions(components, (areaPx) => areaPx >= smallestDefectPx);
  if (shapeCount(defects) > MOST_DEFECTS) {
    throw new InputError(
      `It has more than ${MOST_DEFECTS.toLocaleString('en')} dark specks. Raise the noise floor in the recipe.`,
    );
  }
  const percent = (areas: Float64Array): number =>
    (100 * areas.reduce((total, areaPx) => (areaPx >= smallestDefectPx ? total + areaPx : total), 0)) /
    areaOf(examined);
  const porosityPercent = percent(components.areas);

  let porosityBand: [number, number] | null = null;
  if (band) {
    // At a higher threshold the specimen's own blurred edge turns dark, and that is no porosity.
    const inner = intersect(erode(specimen, 3), examined);
    const counted = union(inner, intersect(subtract(examined, inner), dark));
    const [lower, higher] = band.map((runs) => percent(findComponents(intersect(runs, counted)).areas));
    porosityBand = [lower, higher];
  }
  return {
    ...common,
    defects,
    touchesEdge: edgeFlags(defects, erode(examined, 1)),
    porosityPercent,
    porosityBand,
    notes,
  };
}

function edgeFlags({ runs, starts }: Shapes, interior: Runs): Uint8Array {
  const firstInRow = new Int32Array((interior.at(-3) ?? 0) + 1);
  for (let i = interior.length - 3; i >= 0; i -= 3) firstInRow[interior[i]] = i;
  return Uint8Array.from({ length: starts.length - 1 }, (_, defect) => {
    for (let i = starts[defect]; i < starts[defect + 1]; i += 3) {
      let at = firstInRow[Math.min(runs[i], firstInRow.length - 1)];
      while (interior[at] === runs[i] && interior[at + 2] < runs[i + 2]) at += 3;
      if (interior[at] !== runs[i] || interior[at + 1] > runs[i + 1]) return 1;
    }
    return 0;
  });
}
