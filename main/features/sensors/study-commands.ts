// The voxel study, screening, and watching a build.
import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../native/input-error';
import { FEATURE_SETS, type FeatureSet } from '../../../native/voxels/features';
import { isFolder } from '../../formats/folders';
import { readResult } from '../../formats/stored-files';
import type { PartMap } from '../../workers/study';
import { balancing, id, path, projectCommand, router } from '../commands';
import { approach, layerUm, sizeMm } from './commands';
import { liveRuns } from './runs';
import { requireStudyData, sensedBuild } from './sensed-builds';
import { fitModel, requireModel, runStudy, screenRun, studyView } from './study';
import { Watcher } from './watcher';

const features = z.enum(Object.keys(FEATURE_SETS) as FeatureSet[]);
const learner = z.enum(['knn', 'bagged-trees', 'network', 'forest']);
const spec = z.object({
  sizeMm,
  approach,
  features,
  balancing,
  learner,
  target: z.enum(['presence', 'type', 'three-way']),
});
const plan = z.object({
  sizesMm: z.array(sizeMm).min(1),
  approaches: z.array(approach),
  featureSets: z.array(features),
  balancings: z.array(balancing),
  learners: z.array(learner),
  withTypes: z.boolean(),
});

const watching = (): { watcher: Watcher | null } => ({ watcher: null });

export const studyCommands = router({
  view: projectCommand.query(({ ctx: { project } }) => studyView(project)),

  run: projectCommand.input(plan).mutation(({ ctx: { core, project }, input }) => runStudy(core, project, input)),

  histograms: projectCommand.input(sizeMm).query(async ({ ctx: { core, project }, input }) => {
    const data = await requireStudyData(project);
    return core.jobs.start('Voxelising', (job) => job.run('featureHistograms', { ...data, sizeMm: input }));
  }),

  exportVoxels: projectCommand
    .input(z.object({ sizeMm, approach, outPath: path }))
    .mutation(async ({ ctx: { core, project }, input }) => {
      const builds = await Promise.all(liveRuns(project).map((run) => sensedBuild(project, run)));
      await core.jobs.start('Exporting voxels', (job) => job.run('exportVoxels', { ...input, builds }));
    }),

  models: projectCommand.query(({ ctx: { project } }) => project.all('voxelModels')),

  fitModel: projectCommand
    .input(spec)
    .mutation(async ({ ctx: { core, project }, input }) => (await fitModel(core, project, input)).id),

  screen: projectCommand
    .input(z.object({ runId: id, modelId: id.optional() }))
    .mutation(
      async ({ ctx: { core, project }, input }) => (await screenRun(core, project, input.runId, input.modelId)).id,
    ),

  /** A build's latest screening, with its parts from the riskiest down. */
  screening: projectCommand.input(id).query(({ ctx: { project }, input }) => {
    const screening = project.all('screenings').findLast(({ runId }) => runId === input);
    if (!screening) return null;
    const { partIds } = project.get('voxelModels', screening.modelId);
    const parts = screening.parts.map((part) => ({
      ...part,
      name: project.get('parts', part.id).name,
      wasInTraining: partIds.includes(part.id),
    }));
    return {
      id: screening.id,
      modelId: screening.modelId,
      parts,
      isSimulated: project.setting('isSimulated') ?? false,
    };
  }),

  maps: projectCommand
    .input(id)
    .query(({ ctx: { project }, input }) => readResult<PartMap[]>(project.dir, project.get('screenings', input).file)),

  /** Answers when the watch is cancelled. */
  watch: projectCommand
    .input(z.object({ folder: path, layerUm, limit: z.number().min(0), modelId: id.optional() }))
    .mutation(async ({ ctx: { core, project }, input }) => {
      if (project.memo(watching).watcher?.isRunning)
        throw new InputError('A build is already being watched. Stop that first.');
      if (!(await isFolder(input.folder))) throw new InputError(`“${input.folder}” is not a folder.`);
      const model = requireModel(project, input.modelId);
      // The machine writes its files as it did for the builds that trained the model.
      const layout =
        liveRuns(project).find(({ regions }) => regions.some(({ partId }) => model.partIds.includes(partId)))?.layout ??
        null;
      const watcher = new Watcher(project, model, { ...input, layout, folder: resolve(input.folder) });
      project.memo(watching).watcher = watcher;
      core.changed();
      await core.jobs
        .start('Watching a build', (job) => watcher.follow(job, () => core.changed()))
        .finally(() => core.changed());
    }),

  watched: projectCommand.input(z.object({ withMap: z.boolean() })).query(({ ctx: { project }, input }) => {
    const { watcher } = project.memo(watching);
    if (!watcher) return null;
    const { request, lastLayer, parts, alerts, notes, isRunning } = watcher;
    return {
      folder: request.folder,
      limit: request.limit,
      lastLayer,
      parts,
      alerts: [...alerts],
      notes: [...notes],
      isRunning,
      map: input.withMap ? watcher.map() : null,
    };
  }),
});
