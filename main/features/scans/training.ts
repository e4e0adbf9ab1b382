import { InputError } from '../../../native/input-error';
import { poreFeatures } from '../../../native/volume/pores';
import type { Source } from '../../formats/feature-table';
import { storeResult } from '../../formats/stored-files';
import type { Project } from '../../store/project';
import type { ModelRow, ScanRow } from '../../store/tables';
import type { Core } from '../core';
import { opinionsOn } from '../labels/label-index';
import { addModel, modelPath, modelTitle } from '../models/records';
import { liveScans, scanResult } from './catalogue';

/** Trains on the pores that people have labelled, with the measures that all of them have. */
export async function trainOnPores(core: Core, project: Project): Promise<ModelRow> {
  const rows = [];
  for (const scan of liveScans(project)) {
    const labels = [...opinionsOn(project, 'scan', scan.id).allCurrent()];
    const features = labels.length > 0 ? poreFeatures((await scanResult(project, scan)).pores, scan.rule) : {};
    rows.push(
      ...labels.map(([pore, label]) => ({
        label,
        group: `scan ${scan.id}`,
        valueOf: (name: string): number => (name in features ? features[name][pore] : NaN),
        names: Object.keys(features),
      })),
    );
  }
  const all = rows;
  const columns = (all.at(0)?.names ?? [])
    .map((name) => [name, Float64Array.from(all, (row) => row.valueOf(name))] as const)
    .filter(([, values]) => !values.some(Number.isNaN));
  const source: Omit<Source, 'ids'> = {
    subjects: { count: all.length, columns: Object.fromEntries(columns), areShapes: false, umPerPx: null },
    classes: all.map(({ label }) => label.class),
    groups: all.map(({ group }) => group),
    notes: [],
    failures: [],
  };
  const from = { kind: 'stored-table', projectDir: project.dir, file: await storeResult(project.dir, source) } as const;
  const { card, classes, stored } = await core.jobs.start('Training on pores', (job) =>
    job.run('train', {
      source: from,
      name: 'CT pore model',
      inputs: 'shape',
      folds: 5,
      seed: 1,
      projectDir: project.dir,
    }),
  );
  return addModel(project, {
    origin: 'trained',
    subject: 'pores',
    card,
    classes,
    file: '',
    ...stored,
    labelIds: all.map(({ label }) => label.id),
  });
}

/** Types a scan's pores by a model, or by its rule again. */
export async function usePoreModel(core: Core, project: Project, scan: ScanRow, modelId: number | null): Promise<void> {
  const model = modelId === null ? null : project.get('models', modelId);
  const predicted =
    model &&
    (await core.pool.run('classifyPores', {
      projectDir: project.dir,
      modelPath: modelPath(project, model),
      file: scan.file,
      rule: scan.rule,
    }));
  if (model && !predicted)
    throw new InputError('This scan lacks a measure that the model needs. Label some of its pores, and train again.');
  project.change(
    'scan.model',
    `Typed the pores of ${scan.name} by ${model ? modelTitle(model) : 'the sphericity rule'}`,
    (writer) => writer.update('scans', scan.id, { modelId, predicted }),
  );
}
