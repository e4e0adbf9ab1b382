import type { Outputs } from '../shared/api';

export type Scan = Outputs['scans']['list']['scans'][number];
export type PoreModel = Outputs['scans']['list']['models'][number];

type Result = Outputs['scans']['result'];

/** A scan with everything that its views share. */
export interface ScanData extends Result {
  scan: Scan;
  classes: Outputs['scans']['classes'];
  /** By the rule's surface method. */
  sphericity: Float64Array;
  diametersUm: Float64Array;
  selected: number | null;
}
