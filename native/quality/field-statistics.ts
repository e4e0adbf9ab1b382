import { fatigueLimitMpa, fitGumbel, largestExpected, reducedVariate, type Gumbel } from '../statistics/extremes';
import { mean } from '../statistics/summary';
import { figure, plural } from '../wording';
import type { Criteria, Measured } from './acceptance';

const FEWEST_FIELDS = 8;

export interface Extremes {
  fit: Gumbel;
  /** Each field's largest √area, in rising order, with its reduced variate. */
  points: { sqrtAreaUm: number; y: number }[];
  /** The area or volume that `expectedUm` is for. */
  reference: string;
  expectedUm: Measured;
  fatigue: { hardnessHv: number; surfaceMpa: number; insideMpa: number } | null;
}

/**
 * From each field's largest √area, or 0 for a clean field, and the largest that was found anywhere. Otherwise the reason
 * that no estimate can be made.
 */
export function extremesOf(
  largestUm: number[],
  foundUm: number,
  { fieldMm2, referenceMm2, referenceMm3, hardnessHv }: Criteria,
): Extremes | string {
  const sizes = largestUm.filter((size) => size > 0).sort((a, b) => a - b);
  if (sizes.length < FEWEST_FIELDS)
    return `A fit needs ${FEWEST_FIELDS} fields of ${fieldMm2} mm² with a defect, and there ${sizes.length === 1 ? 'is' : 'are'} ${sizes.length}. Examine more area, or choose smaller fields.`;
  const fit = fitGumbel(sizes);
  if (!fit) return 'Every field’s largest defect has the same size, so nothing can be fitted.';
  // Murakami gives a field the thickness of its mean largest defect. Clean fields hold no candidate for the largest.
  const fields =
    ((referenceMm3 ? referenceMm3 / (mean(sizes) / 1000) : referenceMm2) / fieldMm2) *
    (sizes.length / largestUm.length);
  const reference = referenceMm3 ? `${referenceMm3} mm³` : `${referenceMm2} mm²`;
  if (fields < 2)
    return `${reference} holds only ${figure(fields, 2)} fields with a defect, and an estimate needs ${plural(2, 'field')}.`;
  const expectedUm = largestExpected(fit, fields);
  // A few large defects among many small ones follow another law, and the fit would promise too much.
  if (fields >= sizes.length && foundUm > expectedUm.interval[1])
    return `The fields do not follow one Gumbel law: it allows a √area of ${figure(expectedUm.interval[1])} µm in ${reference}, yet ${figure(foundUm)} µm was found. Choose larger fields, and examine more area.`;
  return {
    fit,
    points: sizes.map((sqrtAreaUm, i) => ({ sqrtAreaUm, y: reducedVariate((i + 1) / (sizes.length + 1)) })),
    reference,
    expectedUm,
    fatigue: hardnessHv
      ? {
          hardnessHv,
          surfaceMpa: fatigueLimitMpa(hardnessHv, expectedUm.value, 'surface'),
          insideMpa: fatigueLimitMpa(hardnessHv, expectedUm.value, 'inside'),
        }
      : null,
  };
}
