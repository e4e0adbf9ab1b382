import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../../../native/input-error';
import type { DefectKey } from '../../../native/learning/defect-rows';
import type { Predictions } from '../../../native/learning/predictions';
import { slices } from '../../../native/parallel';
import { plural } from '../../../native/wording';
import type { Project } from '../../store/project';
import type { Core } from '../core';
import { allEntries, entryOf } from '../micrographs/catalogue';
import { addPredictions } from '../micrographs/records';
import { modelPath, modelTitle } from './records';

const MICROGRAPHS_PER_CHANGE = 50;
const MOST_EXAMPLES = 2000;

interface Activation {
  unlabelled: number;
  /** Predictions that would change, for defects without a label. Null is no class, for want of a scale. */
  changes: { from: string | null; to: string | null; count: number; examples: DefectKey[] }[];
}

/** The last model's predictions by analysis, so that activating it after the preview computes nothing twice. */
const lastPreview = (): { modelId: number; predictions: Map<number, Predictions | null> } => ({
  modelId: 0,
  predictions: new Map(),
});

async function predictAll(core: Core, project: Project, modelId: number): Promise<Map<number, Predictions | null>> {
  const model = project.get('models', modelId);
  if (model.subject !== 'defects')
    throw new InputError('This model was trained on a table’s own columns, which cannot be measured on a micrograph.');
  const kept = project.memo(lastPreview);
  if (kept.modelId !== modelId) Object.assign(kept, { modelId, predictions: new Map() });
  const { predictions } = kept;
  const analyses = allEntries(project).flatMap(({ analysis: { id, file, scale } }) =>
    predictions.has(id) ? [] : [{ id, file, pixel: scale }],
  );
  const found = await core.jobs.start('Classifying every defect', (job) =>
    job.run('predictAnalyses', { projectDir: project.dir, modelPath: modelPath(project, model), analyses }),
  );
  analyses.forEach(({ id }, i) => predictions.set(id, found[i]));
  return predictions;
}

export async function previewActivation(core: Core, project: Project, modelId: number): Promise<Activation> {
  const names = project.get('models', modelId).classes;
  const changes = new Map<string, Activation['changes'][number]>();
  let unlabelled = 0;
  const predictions = await predictAll(core, project, modelId);
  for (const { analysis, classes } of allEntries(project)) {
    const next = predictions.get(analysis.id);
    classes.predicted.forEach((before, index) => {
      if (classes.labelled[index] >= 0 || next === undefined) return;
      unlabelled++;
      const [from, to] = [classes.names[before] ?? null, next && names[next.classes[index]]];
      if (from === to) return;
      const change = changes.get(`${before} ${to ?? ''}`) ?? { from, to, count: 0, examples: [] };
      if (change.count++ < MOST_EXAMPLES) change.examples.push({ analysisId: analysis.id, index });
      changes.set(`${before} ${to ?? ''}`, change);
    });
  }
  return { unlabelled, changes: [...changes.values()].sort((a, b) => b.count - a.count) };
}

export async function activate(core: Core, project: Project, modelId: number): Promise<void> {
  const predictions = [...(await predictAll(core, project, modelId))];
  const title = modelTitle(project.get('models', modelId));
  project.change('model.activate', `Activated ${title}`, (writer) => writer.set('modelId', modelId));
  for (const { from, to } of slices(predictions.length, MICROGRAPHS_PER_CHANGE)) {
    project.change('model.predict', `Classified ${plural(to - from, 'micrograph')} with ${title}`, (writer) => {
      for (const [analysisId, found] of predictions.slice(from, to)) {
        const analysis = project.get('analyses', analysisId);
        if (entryOf(project, analysis.micrographId).analysis.id === analysisId)
          addPredictions(writer, analysis, modelId, found);
      }
    });
    await nextTurn();
  }
}
