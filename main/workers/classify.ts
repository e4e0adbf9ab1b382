import { FIVE_FEATURE_COLUMNS, needsScale } from '../../native/learning/inputs';
import { classify, type Classifier } from '../../native/learning/model';
import { FLAGS, type Predictions } from '../../native/learning/predictions';
import type { Source } from '../formats/feature-table';
import { readResult } from '../formats/stored-files';
import type { AnalysisRef } from './labelled';
import { loadModel, subjectsOf } from './models';
import { readSource } from './sources';
import type { Report } from './tasks';
import { inThreads } from './threads';

interface Classified extends Pick<Source, 'notes' | 'failures'> {
  predictions: { id: string; class: string; confidence: number; flag: string | null }[];
}

/** Reads crops or a table as a fitted model needs them. */
export async function readFor(
  { inputs }: Pick<Classifier, 'inputs'>,
  path: string,
  umPerPx: number | null,
  report: Report,
): Promise<Source> {
  const five = Object.values(FIVE_FEATURE_COLUMNS);
  const columns = inputs.kind === 'columns' ? inputs.names : inputs.kind === 'starter' ? five.slice(0, 3) : five;
  return readSource({ path, umPerPx, inputs, columns }, report);
}

export async function classifySource(
  input: { path: string; modelPath: string | null; umPerPx: number | null },
  report: Report,
): Promise<Classified> {
  const { classifier } = await loadModel(input.modelPath);
  const { subjects, ids, notes, failures } = await readFor(classifier, input.path, input.umPerPx, report);
  const { classes, confidences, flags } = await classify(classifier, subjects, inThreads);
  const predictions = ids.map((id, row) => ({
    id,
    class: classifier.classes[classes[row]],
    confidence: Math.round(confidences[row] * 1000) / 1000,
    flag: FLAGS[flags[row]],
  }));
  return { predictions, notes, failures };
}

/** A model's predictions for stored analyses. Null for one that lacks the scale that the model needs. */
export async function predictAnalyses(
  input: { projectDir: string; modelPath: string; analyses: AnalysisRef[] },
  report: Report,
): Promise<(Predictions | null)[]> {
  const { classifier } = await loadModel(input.modelPath);
  const found = [];
  for (const { file, pixel } of input.analyses) {
    report({ done: found.length, total: input.analyses.length });
    const applies = pixel !== null || !needsScale(classifier.inputs);
    found.push(
      applies
        ? await classify(
            classifier,
            subjectsOf(await readResult(input.projectDir, file), pixel, classifier.inputs),
            inThreads,
          )
        : null,
    );
  }
  return found;
}
