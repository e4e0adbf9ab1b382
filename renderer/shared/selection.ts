import { create } from 'zustand';
import type { DefectKey } from '../../native/learning/defect-rows';

export type { DefectKey };

export type WorkspaceName = 'Builds' | 'Micrographs' | 'Label' | 'Models' | 'CT' | 'Prediction' | 'Audit' | 'Reports';

/** The one selection that every table, plot, gallery and image shares. */
export interface Selection {
  workspace: WorkspaceName;
  micrographId: number | null;
  /** A defect's number holds only within one analysis. */
  defect: DefectKey | null;
  /** A place that the viewer should move to. */
  target: { xPx: number; yPx: number; spanPx: number } | 'defect' | null;
  /** Defects that a chart or a table has sent to the gallery. */
  gallery: { title: string; keys: DefectKey[] } | null;
  scanId: number | null;
  pore: number | null;
}

const NOTHING: Selection = {
  workspace: 'Micrographs',
  micrographId: null,
  defect: null,
  target: null,
  gallery: null,
  scanId: null,
  pore: null,
};

export const useSelection = create<Selection>(() => NOTHING);
export const select = useSelection.setState;

export function resetSelection(): void {
  select(NOTHING);
}

export function showMicrograph(micrographId: number, defect: Selection['defect'] = null): void {
  select({ workspace: 'Micrographs', micrographId, defect, target: defect && 'defect' });
}

export function showInGallery(title: string, keys: DefectKey[]): void {
  select({ workspace: 'Label', gallery: { title, keys } });
}

export function keyOf({ analysisId, index }: DefectKey): DefectKey {
  return { analysisId, index };
}

export function keyText({ analysisId, index }: DefectKey): string {
  return `${analysisId} ${index}`;
}
