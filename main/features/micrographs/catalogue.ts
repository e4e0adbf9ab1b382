// The project's micrographs as they stand now: each with its current analysis, predictions and labels.
import { classStyles, type ClassStyle } from '../../../native/learning/class-styles';
import type { AnalysisResult } from '../../formats/analysis-result';
import { classTotals, netPorosity, type ClassTotal, type DefectClasses } from '../../formats/defect-classes';
import { readResult } from '../../formats/stored-files';
import type { Project } from '../../store/project';
import type { AnalysisRow, MicrographRow, ModelRow } from '../../store/tables';
import { opinionsOn } from '../labels/label-index';

/** Stored results are kept in memory up to this many defects, about 100 MB. */
const REMEMBERED_DEFECTS = 150_000;

export interface Entry {
  micrograph: MicrographRow;
  analysis: AnalysisRow;
  model: ModelRow | null;
  classes: DefectClasses;
  totals: ClassTotal[];
  /** Without the areas that people have labelled as artefacts. */
  porosityPercent: number | null;
}

export function projectClasses(project: Project): ClassStyle[] {
  return classStyles(project.setting('ownClasses') ?? []);
}

const entryCache = (): Map<number, { key: string; entry: Entry }> => new Map();

export function entryOf(project: Project, micrographId: number): Entry {
  const micrograph = project.get('micrographs', micrographId);
  const opinions = opinionsOn(project, 'analysis', micrograph.analysisId);
  const key = `${micrograph.analysisId} ${micrograph.predictionId ?? 0} ${opinions.version} ${project.setting('ownClasses')?.length ?? 0}`;
  const cached = project.memo(entryCache).get(micrographId);
  if (cached?.key === key) return cached.entry;

  const analysis = project.get('analyses', micrograph.analysisId);
  const prediction = micrograph.predictionId === null ? null : project.get('predictions', micrograph.predictionId);
  const model = prediction && project.get('models', prediction.modelId);
  const count = analysis.areasPx.length;
  const names = projectClasses(project).map(({ name }) => name);
  const classes: DefectClasses = {
    names,
    labelled: new Int16Array(count).fill(-1),
    predicted: new Int16Array(count).fill(-1),
    confidences: prediction?.confidences ?? new Float32Array(count),
    flags: prediction?.flags ?? new Uint8Array(count),
  };
  const indices = model?.classes.map((name) => names.indexOf(name)) ?? [];
  prediction?.classes.forEach((index, defect) => (classes.predicted[defect] = indices[index]));
  for (const [defect, label] of opinions.allCurrent()) classes.labelled[defect] = names.indexOf(label.class);

  const entry = {
    micrograph,
    analysis,
    model,
    classes,
    totals: classTotals(classes, analysis.areasPx),
    porosityPercent: netPorosity(analysis.summary, classes, analysis.areasPx),
  };
  project.memo(entryCache).set(micrographId, { key, entry });
  return entry;
}

/** Micrographs and sets of crops that have not been removed. */
export function allEntries(project: Project): Entry[] {
  return project.all('micrographs').flatMap(({ id, removed }) => (removed ? [] : [entryOf(project, id)]));
}

export function imageEntries(project: Project): Entry[] {
  return allEntries(project).filter(({ micrograph }) => micrograph.kind === 'image');
}

const resultCache = (): { size: number; results: Map<string, { size: number; result: Promise<AnalysisResult> }> } => ({
  size: 0,
  results: new Map(),
});

export function resultOf(
  project: Project,
  { file, summary }: Pick<AnalysisRow, 'file' | 'summary'>,
): Promise<AnalysisResult> {
  const cache = project.memo(resultCache);
  const forget = (name: string): void => {
    cache.size -= cache.results.get(name)?.size ?? 0;
    cache.results.delete(name);
  };
  const kept = cache.results.get(file) ?? {
    size: summary.defectCount + 100,
    result: readResult<AnalysisResult>(project.dir, file),
  };
  forget(file);
  for (const oldest of cache.results.keys()) if (cache.size + kept.size > REMEMBERED_DEFECTS) forget(oldest);
  cache.results.set(file, kept);
  cache.size += kept.size;
  kept.result.catch(() => forget(file));
  return kept.result;
}
