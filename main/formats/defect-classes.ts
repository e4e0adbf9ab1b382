import { ARTEFACT } from '../../native/learning/classes';
import type { AnalysisSummary } from './analysis-result';

/** How each defect of a micrograph is classed. Entries index `names`, with -1 for none. */
export interface DefectClasses {
  names: string[];
  labelled: Int16Array;
  predicted: Int16Array;
  confidences: Float32Array;
  flags: Uint8Array;
}

export interface ClassTotal {
  name: string;
  count: number;
  areaPx: number;
}

/** A person's label always outranks a prediction. */
export function classOf({ labelled, predicted }: DefectClasses, defect: number): number {
  return labelled[defect] >= 0 ? labelled[defect] : predicted[defect];
}

/** Totals of the classes that occur. The unclassified go under the empty name. */
export function classTotals(classes: DefectClasses, areasPx: ArrayLike<number>): ClassTotal[] {
  const totals = ['', ...classes.names].map((name) => ({ name, count: 0, areaPx: 0 }));
  for (let defect = 0; defect < areasPx.length; defect++) {
    const total = totals[classOf(classes, defect) + 1];
    total.count++;
    total.areaPx += areasPx[defect];
  }
  return totals.filter(({ count }) => count > 0);
}

/** The porosity without what people have labelled as artefacts. A prediction never takes area out. */
export function netPorosity(
  { porosityPercent, examinedPx }: AnalysisSummary,
  classes: DefectClasses,
  areasPx: ArrayLike<number>,
): number | null {
  const artefact = classes.names.indexOf(ARTEFACT);
  if (porosityPercent === null || artefact < 0) return porosityPercent;
  let artefactPx = 0;
  classes.labelled.forEach((label, defect) => (artefactPx += label === artefact ? areasPx[defect] : 0));
  return Math.max(0, porosityPercent - (100 * artefactPx) / examinedPx);
}
