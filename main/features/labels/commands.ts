import { basename, resolve } from 'node:path';
import { z } from 'zod';
import { boundsOf } from '../../../native/imaging/runs';
import { InputError } from '../../../native/input-error';
import { canonicalClass, classSpelling, MOST_CLASSES } from '../../../native/learning/classes';
import { classOf } from '../../formats/defect-classes';
import { buildOf } from '../builds/records';
import { id, name, path, projectCommand, router, umPerPx } from '../commands';
import { allEntries, projectClasses } from '../micrographs/catalogue';
import { addClasses } from '../models/records';
import { importCropSet } from './crop-sets';
import { opinionsOn } from './label-index';
import { labelledAnalyses } from './labelled-analyses';
import { liveOf } from './live';
import { mergeLabels } from './merge';
import { diametersOf, nextInQueue, QUEUES, sortedDefects, toReview } from './queues';
import { picturesOf, verdictOf } from './tiles';
import { setUndone, storeLabels } from './writing';

const defectKey = z.object({ analysisId: id, index: z.int().min(0) });
const someKeys = z.array(defectKey).max(500);

const galleryFilter = z.object({
  class: z.string().nullable(),
  state: z.enum(['all', 'labelled', 'unlabelled']),
  /** Null for all of them. */
  micrographIds: z.array(id).nullable(),
  smallest: z.number().nullable(),
  largest: z.number().nullable(),
  mostConfidence: z.number().nullable(),
  sort: z.enum(['largest', 'smallest', 'least-confident', 'most-confident', 'class', 'micrograph']),
});

export const labelCommands = router({
  /** A class of null takes the label off. */
  set: projectCommand
    .input(
      z.object({
        defects: z.array(defectKey.extend({ suggestion: z.string().nullish() })).min(1),
        class: z.string().nullable(),
        queue: name,
      }),
    )
    .mutation(({ ctx: { project }, input }) =>
      storeLabels(
        project,
        input.defects.map((defect) => ({ ...defect, class: input.class })),
        input.queue,
      ),
    ),

  setUndone: projectCommand
    .input(z.object({ ids: z.array(id), undone: z.boolean() }))
    .mutation(({ ctx: { project }, input }) => setUndone(project, input.ids, input.undone)),

  pictures: projectCommand
    .input(someKeys)
    .query(({ ctx: { core, project }, input }) => picturesOf(core, project, input)),

  verdicts: projectCommand
    .input(someKeys)
    .query(({ ctx: { project }, input }) => input.map((key) => verdictOf(project, key))),

  /** The next defects of a queue, ready to show. `passed` are those already taken or skipped. */
  next: projectCommand
    .input(z.object({ queue: z.enum(QUEUES), passed: z.array(defectKey), count: z.int().min(1).max(50) }))
    .query(async ({ ctx: { core, project }, input }) => {
      const keys = await nextInQueue(core, project, input.queue, input.passed, input.count);
      return (await picturesOf(core, project, keys)).map((picture, i) => ({
        picture,
        verdict: verdictOf(project, picture),
        reason: keys[i].reason ?? null,
      }));
    }),

  progress: projectCommand.query(({ ctx: { core, project } }) => {
    const entries = allEntries(project);
    const counts = new Map(projectClasses(project).map((style) => [style.name, 0]));
    for (const { analysis } of entries)
      for (const [, label] of opinionsOn(project, 'analysis', analysis.id).allCurrent())
        counts.set(label.class, (counts.get(label.class) ?? 0) + 1);
    const { suggestions, round, failure } = liveOf(project).keepUp(core);
    return {
      counts: [...counts].map(([className, count]) => ({ name: className, count })),
      defectCount: entries.reduce((total, { analysis }) => total + analysis.areasPx.length, 0),
      toReview: [...toReview(project, entries)].length,
      live: { learnedFrom: suggestions?.learnedFrom ?? 0, isLearning: round !== null, failure },
    };
  }),

  /** Labels whose place holds no defect now. They count again if it comes back. */
  withoutDefect: projectCommand.query(({ ctx: { project } }) =>
    allEntries(project).flatMap(({ micrograph, analysis }) =>
      opinionsOn(project, 'analysis', analysis.id).unclear.flatMap(({ outcome, label }) =>
        outcome === 'vanished' && !label.undone && label.class && label.place
          ? [
              {
                micrographId: micrograph.id,
                micrograph: micrograph.name,
                class: label.class,
                person: label.person,
                box: boundsOf(label.place),
              },
            ]
          : [],
      ),
    ),
  ),

  sources: projectCommand.query(({ ctx: { project } }) =>
    project
      .all('micrographs')
      .flatMap(({ id: micrographId, name: title, kind, partId, removed }) =>
        removed ? [] : [{ id: micrographId, name: title, kind, build: buildOf(project, partId)?.name ?? null }],
      ),
  ),

  gallery: projectCommand.input(galleryFilter).query(({ ctx: { project }, input }) => {
    const { state, sort, smallest, largest, mostConfidence } = input;
    const chosen = input.micrographIds && new Set(input.micrographIds);
    const entries = allEntries(project).filter(({ micrograph }) => chosen?.has(micrograph.id) ?? true);
    return sortedDefects(
      entries,
      (entry) => {
        const { classes } = entry;
        const [sizeOf, wanted] = [diametersOf(entry), classes.names.indexOf(input.class ?? '')];
        return (defect) => {
          const isLabelled = classes.labelled[defect] >= 0;
          const [size, confidence] = [sizeOf(defect), isLabelled ? 1.001 : classes.confidences[defect]];
          if (
            (state !== 'all' && isLabelled !== (state === 'labelled')) ||
            (input.class !== null && classOf(classes, defect) !== wanted)
          )
            return NaN;
          if (size < (smallest ?? 0) || size > (largest ?? Infinity) || confidence > (mostConfidence ?? 2)) return NaN;
          if (sort === 'largest' || sort === 'smallest') return size;
          return sort === 'class' ? classOf(classes, defect) + 1 / (1 + size) : sort === 'micrograph' ? 0 : confidence;
        };
      },
      sort === 'largest' || sort === 'most-confident',
    );
  }),

  explain: projectCommand
    .input(z.object({ key: defectKey, className: z.string(), isLive: z.boolean() }))
    .query(async ({ ctx: { core, project }, input, signal }) => {
      // One that the user has already moved on from is dropped while it waits.
      await liveOf(project).round;
      if (signal?.aborted) return { why: null, nearest: [] };
      const { why, nearest } = await core.learner.run('explainDefect', { ...liveOf(project).request(), ...input });
      return {
        why,
        nearest: (await picturesOf(core, project, nearest)).map((picture) => ({
          picture,
          class: verdictOf(project, picture).label?.class ?? null,
        })),
      };
    }),

  addClass: projectCommand.input(name.max(60)).mutation(({ ctx: { project }, input }) => {
    const classes = projectClasses(project);
    if (classes.some((style) => classSpelling(style.name) === classSpelling(canonicalClass(input))))
      throw new InputError(`There is already a class “${input}”.`);
    if (classes.length >= MOST_CLASSES) throw new InputError(`A project can have ${MOST_CLASSES} classes.`);
    project.change('class.add', `Added the class ${input}`, (writer) => addClasses(project, writer, [input]));
  }),

  importCrops: projectCommand
    .input(z.object({ path, umPerPx: umPerPx.nullable() }))
    .mutation(({ ctx: { core, project }, input }) => importCropSet(core, project, input.path, input.umPerPx)),

  exportCrops: projectCommand.input(path).mutation(async ({ ctx: { core, project }, input }) => {
    const analyses = labelledAnalyses(project).filter(({ defects }) => defects.length > 0);
    if (analyses.length === 0) throw new InputError('There are no labelled defects to export.');
    await core.jobs.start('Exporting crops', (job) =>
      job.run('exportCrops', { projectDir: project.dir, outDir: input, analyses }),
    );
    return analyses.reduce((total, { defects }) => total + defects.length, 0);
  }),

  importTable: projectCommand.input(path).mutation(async ({ ctx: { core, project }, input }) => {
    const { file, count, notes } = await core.jobs.start('Importing a feature table', (job) =>
      job.run('importFeatureTable', { projectDir: project.dir, path: input }),
    );
    if (project.all('featureTables').some((table) => table.file === file))
      throw new InputError('The project already holds this table.');
    project.change('table.import', `Imported the feature table ${basename(input)}`, (writer) =>
      writer.add('featureTables', { name: basename(input), file, count }),
    );
    return { count, notes };
  }),

  merge: projectCommand.input(path).mutation(({ ctx: { project }, input }) => mergeLabels(project, resolve(input))),
});
