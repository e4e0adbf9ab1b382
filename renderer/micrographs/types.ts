import type { Outputs } from '../shared/api';

export type MicrographRow = Outputs['micrographs']['list'][number];
export type Micrograph = Outputs['micrographs']['get'];
export type Result = Outputs['micrographs']['result'];
export type Tool = 'pan' | 'scale' | 'region' | 'exclusion';

/** A person's label always outranks a prediction. -1 for neither. */
export function classIndexOf({ classes }: Micrograph, defect: number): number {
  return classes.labelled[defect] >= 0 ? classes.labelled[defect] : classes.predicted[defect];
}
