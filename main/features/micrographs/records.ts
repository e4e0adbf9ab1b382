import { ALGORITHM_VERSION, type Adjustments } from '../../../native/imaging/recipe';
import type { Predictions } from '../../../native/learning/predictions';
import type { Writer } from '../../store/project';
import type { AnalysisRow, Scale } from '../../store/tables';
import type { AnalyseOutput } from '../../workers/analyse';

export type GivenScale = Omit<Scale, 'aspect'>;

/** The scale that an analysis used, with where it came from. */
export function scaleUsed(
  { fileScale, pixel }: Pick<AnalyseOutput, 'fileScale' | 'pixel'>,
  given: GivenScale | null,
): Scale | null {
  if (given && pixel) return { ...given, aspect: pixel.aspect };
  return (
    fileScale && { umPerPx: fileScale.umPerPx, aspect: fileScale.aspect, origin: 'file', detail: fileScale.source }
  );
}

export function addPredictions(
  writer: Writer,
  analysis: AnalysisRow,
  modelId: number,
  predictions: Omit<Predictions, 'novelty'> | null,
): void {
  const { classes, confidences, flags } = predictions ?? {};
  const row =
    classes &&
    confidences &&
    flags &&
    writer.add('predictions', { analysisId: analysis.id, modelId, classes, confidences, flags });
  writer.update('micrographs', analysis.micrographId, { analysisId: analysis.id, predictionId: row?.id ?? null });
}

interface AnalysisSettings {
  recipeId: number;
  modelId: number;
  scale: GivenScale | null;
  adjustments: Adjustments;
}

/** Adds an analysis with its predictions, and makes it the micrograph's current one. */
export function addAnalysis(
  writer: Writer,
  micrographId: number,
  { recipeId, modelId, scale, adjustments }: AnalysisSettings,
  output: Pick<AnalyseOutput, 'fileScale' | 'pixel' | 'summary' | 'measurements' | 'predictions'>,
  file: string,
): AnalysisRow {
  const analysis = writer.add('analyses', {
    micrographId,
    recipeId,
    algorithmVersion: ALGORITHM_VERSION,
    scale: scaleUsed(output, scale),
    adjustments,
    summary: output.summary,
    file,
    areasPx: Uint32Array.from(output.measurements.areaPx),
  });
  addPredictions(writer, analysis, modelId, output.predictions);
  return analysis;
}
