import { resolve } from 'node:path';
import { z } from 'zod';
import { shapeAt } from '../../../native/imaging/components';
import { rowsOf, translate } from '../../../native/imaging/runs';
import { InputError } from '../../../native/input-error';
import { range } from '../../../native/statistics/summary';
import { defaultRule, PORE_TYPES, typesByRule } from '../../../native/volume/pores';
import { byName } from '../../formats/folders';
import { mappingSchema, remember, withRemembered } from '../builds/mappings';
import { partOf } from '../builds/records';
import { command, id, path, projectCommand, router } from '../commands';
import { addLabel, checkClass } from '../labels/writing';
import { modelTitle } from '../models/records';
import { listPores, liveScans, poreClasses, scanResult } from './catalogue';
import { importScan } from './import';
import { trainOnPores, usePoreModel } from './training';

const voxelUm = z.number().positive().max(1e5).nullish();
const rule = z.object({
  method: z.enum(['voxel-faces', 'smooth']),
  limit: z.number().min(0).max(1.5),
  sizeBoundsUm: z
    .tuple([z.number().positive(), z.number().positive()])
    .refine(([small, medium]) => small < medium, 'The first size bound must be the smaller.'),
});
const MOST_SHOWN_SURFACE = 40_000;

export const scanCommands = router({
  list: projectCommand.query(({ ctx: { project } }) => ({
    scans: liveScans(project)
      .map(({ predicted, partId, ...scan }) => ({ ...scan, partId: partOf(project, partId)?.id ?? null }))
      .sort((a, b) => byName(a.name, b.name)),
    models: project
      .all('models')
      .flatMap((model) =>
        model.subject === 'pores' ? [{ id: model.id, title: modelTitle(model), card: model.card }] : [],
      ),
  })),

  /** What never changes about a scan. */
  result: projectCommand.input(id).query(async ({ ctx: { project }, input }) => {
    const { pores, partVoxels, surfaceMm } = await scanResult(project, project.get('scans', input));
    const step = Math.ceil((surfaceMm?.length ?? 0) / 3 / MOST_SHOWN_SURFACE);
    return { pores, partVoxels, surfaceMm: surfaceMm?.filter((_, i) => Math.floor(i / 3) % step === 0) };
  }),

  classes: projectCommand.input(id).query(async ({ ctx: { project }, input }) => {
    const scan = project.get('scans', input);
    return poreClasses(project, scan, (await scanResult(project, scan)).pores);
  }),

  /** The pores that one slice cuts, as runs in that slice. */
  outlines: projectCommand.input(z.object({ id, slice: z.int().min(0) })).query(async ({ ctx: { project }, input }) => {
    const scan = project.get('scans', input.id);
    const { shapes } = await scanResult(project, scan);
    if (!shapes || !scan.stack) return [];
    const [top, bottom] = [input.slice, input.slice + 1].map((slice) => slice * ((scan.stack?.height ?? 0) + 1));
    const cut = range(scan.summary.count).filter(
      (pore) => shapes.runs[shapes.starts[pore]] < bottom && shapes.runs[shapes.starts[pore + 1] - 3] >= top,
    );
    return cut.map((pore) => ({ pore, runs: translate(rowsOf(shapeAt(shapes, pore), top, bottom), 0, -top) }));
  }),

  preview: projectCommand
    .input(z.object({ path, sheet: z.string().optional() }))
    .query(async ({ ctx: { core }, input }) => {
      const { table, ...rest } = await core.pool.run('previewPoreTable', input);
      return { ...rest, table: table && withRemembered(core, table) };
    }),

  import: projectCommand
    .input(
      z.object({
        path,
        sheet: z.string().optional(),
        mapping: mappingSchema.optional(),
        headers: z.array(z.string()).optional(),
        voxelUm,
      }),
    )
    .mutation(async ({ ctx: { core, project }, input: { headers, ...request } }) => {
      const { scan, isNew } = await importScan(core, project, request);
      if (headers && request.mapping) await remember(core, headers, request.mapping);
      return { id: scan.id, name: scan.name, isNew };
    }),

  /** `porelens pores`, with or without a project. */
  read: command
    .input(z.object({ path, unit: z.enum(['mm', 'um']).optional(), voxelUm }))
    .mutation(async ({ ctx: { core }, input }) => {
      if (core.project) {
        const { scan } = await importScan(core, core.project, input);
        const { pores } = await scanResult(core.project, scan);
        return {
          ...scan.summary,
          sphericityLimit: scan.rule.limit,
          pores: listPores(pores, scan.summary, scan.rule, poreClasses(core.project, scan, pores)),
        };
      }
      const { summary, result } = await core.jobs.start('Reading', (job) => job.run('readScan', input));
      const fitting = defaultRule(summary.surfaceMethod);
      return {
        ...summary,
        sphericityLimit: fitting.limit,
        pores: result
          ? listPores(result.pores, summary, fitting, {
              names: PORE_TYPES,
              classes: typesByRule(result.pores, fitting),
            })
          : [],
      };
    }),

  setRule: projectCommand.input(z.object({ id, rule })).mutation(({ ctx: { project }, input }) => {
    const { method, limit, sizeBoundsUm } = input.rule;
    const summary = `Set the rule of ${project.get('scans', input.id).name}: ${method} sphericity over ${limit}, sizes split at ${sizeBoundsUm.join(' and ')} µm`;
    project.change('scan.rule', summary, (writer) => writer.update('scans', input.id, { rule: input.rule }));
  }),

  label: projectCommand
    .input(z.object({ id, pore: z.int().min(0), class: z.string().nullable(), suggestion: z.string().nullable() }))
    .mutation(({ ctx: { project }, input }) => {
      const scan = project.get('scans', input.id);
      checkClass(project, input.class);
      if (input.pore >= scan.summary.count) throw new InputError('There is no such pore.');
      return project.change(
        'label.set',
        `Labelled pore ${input.pore + 1} of ${scan.name} as ${input.class ?? 'no class'}`,
        (writer) => [
          addLabel(writer, {
            scanId: scan.id,
            defect: input.pore,
            class: input.class,
            suggestion: input.suggestion,
            queue: 'ct',
          }).id,
        ],
      );
    }),

  train: projectCommand.mutation(async ({ ctx: { core, project } }) => (await trainOnPores(core, project)).card),

  useModel: projectCommand
    .input(z.object({ id, modelId: id.nullable() }))
    .mutation(({ ctx: { core, project }, input }) =>
      usePoreModel(core, project, project.get('scans', input.id), input.modelId),
    ),

  /** Points a linked stack at its new place, if the slices there are the same. */
  relink: projectCommand.input(z.object({ id, path })).mutation(async ({ ctx: { core, project }, input }) => {
    const { stack, sha256, name } = project.get('scans', input.id);
    if (!stack || sha256 !== (await core.jobs.start('Checking the slices', (job) => job.run('hashStack', input.path))))
      throw new InputError('Those are not the slices that were imported.');
    project.change('scan.relink', `Found the slices of ${name} again`, (writer) =>
      writer.update('scans', input.id, { stack: { ...stack, path: resolve(input.path) } }),
    );
  }),

  export: projectCommand.input(z.object({ id, path })).mutation(async ({ ctx: { project }, input }) => {
    const scan = project.get('scans', input.id);
    const { pores } = await scanResult(project, scan);
    await (
      await import('../../formats/table-export')
    ).writeRecords(input.path, listPores(pores, scan.summary, scan.rule, poreClasses(project, scan, pores)));
  }),
});
