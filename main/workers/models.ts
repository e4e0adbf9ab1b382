import type { PixelSize } from '../../native/imaging/image';
import { shapeSubjects } from '../../native/learning/subjects';
import type { Subjects } from '../../native/learning/subjects';
import { windowsOf } from '../../native/learning/windows';
import type { AnalysisResult } from '../formats/analysis-result';
import { readModel, type Model } from '../formats/model-file';
import { starterModel } from '../formats/starter-model';

let last: { path: string; model: Promise<Model> } | undefined;

/** A model by its path, or the starter for null. The last one is kept, since a batch uses it for every image. */
export function loadModel(path: string | null): Promise<Model> {
  if (path === null) return Promise.resolve(starterModel());
  if (last?.path !== path) last = { path, model: readModel(path) };
  return last.model;
}

/** An analysis's defects as a model takes them. */
export function subjectsOf(
  { defects, measurements }: Pick<AnalysisResult, 'defects' | 'measurements'>,
  pixel: PixelSize | null,
  inputs: { kind: string; inMicrometres: boolean },
): Subjects {
  const windows =
    inputs.kind === 'pixels-pca'
      ? windowsOf({ shapes: defects, pixel: inputs.inMicrometres ? pixel : null })
      : undefined;
  return { ...shapeSubjects(measurements, pixel?.umPerPx ?? null), windows };
}
