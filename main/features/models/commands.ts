import { copyFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { suitsShapes } from '../../../native/learning/inputs';
import { classOf } from '../../formats/defect-classes';
import { readModel } from '../../formats/model-file';
import { readResult, writeWhole } from '../../formats/stored-files';
import { isProject, Project } from '../../store/project';
import type { Comparison } from '../../workers/compare';
import type { TrainingSource } from '../../workers/labelled';
import type { ModelReport } from '../../workers/train';
import { balancing, command, id, name, path, projectCommand, router, umPerPx } from '../commands';
import { labelledAnalyses } from '../labels/labelled-analyses';
import { liveOf } from '../labels/live';
import { allEntries } from '../micrographs/catalogue';
import { recipeTitle } from '../recipes/records';
import { activate, previewActivation } from './activation';
import { addModel, modelPath, modelTitle, storeModel } from './records';

const seed = z.int().min(0).max(1e9);
const folds = z.union([z.int().min(2).max(100), z.literal('hold-out')]);
const method = z.object({
  inputs: z.enum(['shape', 'five-features', 'pixels-pca']),
  learner: z.enum(['committee', 'forest', 'bagged-trees', 'knn', 'network']).optional(),
  iterations: z.int().min(1).optional(),
  balance: balancing.optional(),
  seed,
});

function labelsOf(project: Project): {
  kind: 'labels';
  projectDir: string;
  analyses: ReturnType<typeof labelledAnalyses>;
} {
  return { kind: 'labels', projectDir: project.dir, analyses: labelledAnalyses(project) };
}

function sourceAt(sourcePath: string, scale: number | undefined): TrainingSource {
  if (!isProject(sourcePath)) return { kind: 'path', path: sourcePath, umPerPx: scale ?? null };
  const project = Project.open(sourcePath, 'read');
  try {
    return labelsOf(project);
  } finally {
    project.close();
  }
}

export const modelCommands = router({
  list: projectCommand.query(({ ctx: { project } }) => ({
    activeId: project.setting('modelId'),
    tables: project.all('featureTables'),
    models: project
      .all('models')
      .filter(({ subject }) => subject !== 'pores')
      .map((model) => {
        const { id: modelId, origin, subject, card, classes, at, person, reportFile, recipeId } = model;
        return {
          id: modelId,
          origin,
          subject,
          card,
          classes,
          at,
          person,
          title: modelTitle(model),
          hasReport: reportFile !== null,
          recipe: recipeId && recipeTitle(project.get('recipes', recipeId)),
        };
      }),
  })),

  report: projectCommand
    .input(id)
    .query(({ ctx: { project }, input }) =>
      readResult<ModelReport>(project.dir, project.get('models', input).reportFile ?? ''),
    ),

  /** Trains on the project's labels, or on one of its feature tables. */
  train: projectCommand
    .input(method.extend({ name, folds, tableId: id.nullable() }))
    .mutation(async ({ ctx: { core, project }, input }) => {
      const labels = labelsOf(project);
      const source: TrainingSource = input.tableId
        ? { kind: 'stored-table', projectDir: project.dir, file: project.get('featureTables', input.tableId).file }
        : labels;
      const { card, classes, stored, suitsDefects } = await core.jobs.start('Training', (job) =>
        job.run('train', { ...input, source, projectDir: project.dir }),
      );
      const provenance = input.tableId
        ? {}
        : { labelIds: labels.analyses.flatMap(({ labelIds }) => labelIds), recipeId: project.setting('recipeId') };
      return addModel(project, {
        origin: 'trained',
        subject: suitsDefects ? 'defects' : 'table',
        card,
        classes,
        file: '',
        ...stored,
        ...provenance,
      }).id;
    }),

  /** `porelens train`: from a project, crops or a table, to a file. */
  trainFrom: command
    .input(
      method.extend({
        path,
        folds: z.int().min(0),
        umPerPx: umPerPx.optional(),
        test: path.optional(),
        out: path.optional(),
      }),
    )
    .mutation(({ ctx: { core }, input: { path: from, test, out, ...input } }) =>
      core.jobs.start('Training', (job) =>
        job.run('train', {
          ...input,
          name: `Trained on ${basename(from)}`,
          source: sourceAt(from, input.umPerPx),
          test: test === undefined ? undefined : sourceAt(test, input.umPerPx),
          outPath: out,
        }),
      ),
    ),

  classify: command
    .input(z.object({ path, modelPath: path.nullable(), umPerPx: umPerPx.nullable() }))
    .mutation(({ ctx: { core }, input }) => core.jobs.start('Classifying', (job) => job.run('classifySource', input))),

  compare: projectCommand.input(z.object({ folds, seed })).mutation(async ({ ctx: { core, project }, input }) => {
    const file = await core.jobs.start('Comparing the paper’s methods', (job) =>
      job.run('compareMethods', { ...input, source: labelsOf(project) }),
    );
    project.change('model.compare', 'Compared the paper’s methods', (writer) => writer.set('comparisonFile', file));
  }),

  comparison: projectCommand.query(({ ctx: { project } }) => {
    const file = project.setting('comparisonFile');
    return file ? readResult<Comparison>(project.dir, file) : null;
  }),

  map: projectCommand.query(async ({ ctx: { core, project } }) => {
    const points = await core.learner.run('mapDefects', liveOf(project).request());
    const classesOf = new Map(allEntries(project).map(({ analysis, classes }) => [analysis.id, classes]));
    return points.map((point) => {
      const classes = classesOf.get(point.analysisId);
      return {
        ...point,
        class: classes?.names[classOf(classes, point.index)] ?? '',
        isLabelled: (classes?.labelled[point.index] ?? -1) >= 0,
      };
    });
  }),

  previewActivation: projectCommand
    .input(id)
    .query(({ ctx: { core, project }, input }) => previewActivation(core, project, input)),

  activate: projectCommand.input(id).mutation(({ ctx: { core, project }, input }) => activate(core, project, input)),

  export: projectCommand
    .input(z.object({ id, path }))
    .mutation(({ ctx: { project }, input }) =>
      writeWhole(input.path, (unfinished) => copyFile(modelPath(project, project.get('models', input.id)), unfinished)),
    ),

  import: projectCommand.input(path).mutation(async ({ ctx: { project }, input }) => {
    const model = await readModel(input);
    return (await storeModel(project, model, 'imported', suitsShapes(model.classifier.inputs) ? 'defects' : 'table'))
      .id;
  }),
});
