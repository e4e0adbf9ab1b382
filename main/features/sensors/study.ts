import { InputError } from '../../../native/input-error';
import { defaultSpec, plannedSpecs, specKey, type StudyPlan, type TrialSpec } from '../../../native/voxels/trial-specs';
import { judgeSensors, type Verdict } from '../../../native/voxels/verdict';
import type { Project } from '../../store/project';
import type { ScreeningRow, TrialRow, VoxelModelRow } from '../../store/tables';
import type { Core } from '../core';
import { requireStudyData, sensedBuild, studyData } from './sensed-builds';

/** Runs what has not been run on the same data, and stores each trial as it finishes. So a cancelled study resumes. */
export async function runStudy(core: Core, project: Project, plan: StudyPlan): Promise<void> {
  const { builds, dataKey } = await requireStudyData(project);
  const done = new Set(
    project.all('trials').flatMap((trial) => (trial.dataKey === dataKey ? [specKey(trial.spec)] : [])),
  );
  const specs = plannedSpecs(plan).filter((spec) => !done.has(specKey(spec)));
  await core.jobs.start('The voxel study', async (job) => {
    for (const [index, spec] of specs.entries()) {
      job.report({ done: index, total: specs.length, detail: `Trial ${index + 1} of ${specs.length}` });
      const outcome = await job.run('studyTrial', { builds, dataKey, spec }, { quietly: true });
      project.change('study.trial', `Ran the trial ${specKey(spec)}`, (writer) =>
        writer.add('trials', { dataKey, spec, ...outcome }),
      );
    }
  });
}

interface StudyView {
  partCount: number;
  trials: Pick<TrialRow, 'id' | 'spec' | 'result' | 'notes'>[];
  verdicts: (Verdict & { sizeMm: number })[];
  notes: string[];
}

const verdictCache = (): Map<number, Verdict> => new Map();

export async function studyView(project: Project): Promise<StudyView> {
  const { dataKey, partCount, notes } = await studyData(project);
  const trials = project.all('trials').filter((trial) => trial.dataKey === dataKey);
  const find = (spec: TrialSpec): TrialRow | undefined => trials.find((trial) => specKey(trial.spec) === specKey(spec));
  const verdicts = [...new Set(trials.map(({ spec }) => spec.sizeMm))]
    .sort((a, b) => a - b)
    .flatMap((sizeMm) => {
      const [ours, baseline] = [find(defaultSpec(sizeMm, 'rich-and-build')), find(defaultSpec(sizeMm, 'no-signal'))];
      if (!ours?.result || !baseline?.result) return [];
      const verdict =
        project.memo(verdictCache).get(ours.id) ?? judgeSensors(ours.result.byPart, baseline.result.byPart);
      project.memo(verdictCache).set(ours.id, verdict);
      return [{ ...verdict, sizeMm }];
    });
  if (project.setting('isSimulated'))
    notes.push('This is simulated data. It shows that the software works, and nothing about real accuracy.');
  return { partCount, trials, verdicts, notes: [...notes, ...new Set(trials.flatMap((trial) => trial.notes))] };
}

export async function fitModel(core: Core, project: Project, spec: TrialSpec): Promise<VoxelModelRow> {
  if (spec.features === 'no-signal' || spec.features === 'rich-and-build')
    throw new InputError('This row knows which build a voxel is from, so it cannot screen a new one. Use the default.');
  const { builds, dataKey } = await requireStudyData(project);
  const fitted = await core.jobs.start('Fitting a screening model', (job) =>
    job.run('fitScreeningModel', { builds, dataKey, spec, projectDir: project.dir }),
  );
  return project.change('screening.model', `Fitted the screening model ${specKey(spec)}`, (writer) =>
    writer.add('voxelModels', { spec, ...fitted }),
  );
}

export function requireModel(project: Project, modelId: number | undefined): VoxelModelRow {
  const model = modelId ? project.get('voxelModels', modelId) : project.all('voxelModels').at(-1);
  if (!model) throw new InputError('The project has no screening model. Run the study, and make one from a row of it.');
  return model;
}

export async function screenRun(core: Core, project: Project, runId: number, modelId?: number): Promise<ScreeningRow> {
  const [run, model] = [project.get('sensorRuns', runId), requireModel(project, modelId)];
  const build = await sensedBuild(project, run);
  const screened = await core.jobs.start('Screening', (job) =>
    job.run('screenBuild', { build, projectDir: project.dir, modelFile: model.file }),
  );
  return project.change(
    'screening.run',
    `Screened ${project.get('builds', run.buildId).name} with screening model ${model.id}`,
    (writer) => writer.add('screenings', { runId, modelId: model.id, ...screened }),
  );
}
