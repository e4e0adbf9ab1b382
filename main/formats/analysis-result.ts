import type { Shapes } from '../../native/imaging/components';
import type { Measurements } from '../../native/imaging/measures';
import type { GreyScale } from '../../native/imaging/phases';
import type { Runs } from '../../native/imaging/runs';

/** The figures of one analysis, as the database holds them. */
export interface AnalysisSummary {
  examinedPx: number;
  defectCount: number;
  /** Null where no right figure can be had; `notes` then says why. */
  porosityPercent: number | null;
  porosityBand: [number, number] | null;
  /** A share of the metal's grey. Null for a mask. */
  threshold: number | null;
  smallestDefectPx: number;
  isMask: boolean;
  notes: string[];
}

/** The stored file of one analysis. */
export interface AnalysisResult {
  examined: Runs;
  defects: Shapes;
  measurements: Measurements;
  touchesEdge: Uint8Array;
  greyScale: GreyScale | null;
  /** For imported crops: each one's relative path, and the micrograph that its name gives. */
  crops?: { ids: string[]; groups: string[] | null };
}
