import { InputError } from '../../native/input-error';
import { FIVE_FEATURE_COLUMNS, needsScale } from '../../native/learning/inputs';
import { classify, type Classifier } from '../../native/learning/model';
import { FLAGS } from '../../native/learning/predictions';
import type { Source } from '../formats/feature-table';
import { loadModel } from './models';
import { readSource } from './sources';
import type { Report } from './tasks';
import { inThreads } from './threads';

export interface Classified extends Pick<Source, 'notes' | 'failures'> {
  predictions: { id: string; class: string; confidence: number; flag: string | null }[];
}

/** Reads crops or a table as a fitted model needs them. */
export async function readFor({ inputs }: Pick<Classifier, 'inputs'>, path: string, umPerPx: number | null, report: Report): Promise<Source> {
  const five = Object.values(FIVE_FEATURE_COLUMNS);
  const columns = inputs.kind === 'columns' ? inputs.names : inputs.kind === 'starter' ? five.slice(0, 3) : five;
  const source = await readSource({ path, umPerPx, inputs, columns }, report);
  if (source.subjects.areShapes && umPerPx === null && needsScale(inputs)) {
    throw new InputError('This model classifies by size in micrometres, and the crops have no scale. Give their pixel size with --um-per-px.');
  }
  return source;
}

export async function classifySource(input: { path: string; modelPath: string | null; umPerPx: number | null }, report: Report): Promise<Classified> {
  const { classifier } = await loadModel(input.modelPath);
  const { subjects, ids, notes, failures } = await readFor(classifier, input.path, input.umPerPx, report);
  const { classes, confidences, flags } = await classify(classifier, subjects, inThreads);
  const predictions = ids.map((id, row) => ({ id, class: classifier.classes[classes[row]], confidence: Math.round(confidences[row] * 1000) / 1000, flag: FLAGS[flags[row]] }));
  return { predictions, notes, failures };
}
