import { create } from 'zustand';

export type WorkspaceName = 'Builds' | 'Micrographs' | 'Label' | 'Models' | 'CT' | 'Prediction' | 'Audit' | 'Reports';

/** The one selection that every table, plot, gallery and image shares. */
export interface Selection {
  workspace: WorkspaceName;
  micrographId: number | null;
  /** A defect's number holds only within one analysis. */
  defect: { analysisId: number; index: number } | null;
  /** A place that the viewer should move to. */
  target: { xPx: number; yPx: number; spanPx: number } | 'defect' | null;
  scanId: number | null;
  pore: number | null;
}

const NOTHING: Selection = { workspace: 'Micrographs', micrographId: null, defect: null, target: null, scanId: null, pore: null };

export const useSelection = create<Selection>(() => NOTHING);
export const select = useSelection.setState;

export function resetSelection(): void {
  select(NOTHING);
}

export function showMicrograph(micrographId: number, defect: Selection['defect'] = null): void {
  select({ workspace: 'Micrographs', micrographId, defect, target: defect && 'defect' });
}
