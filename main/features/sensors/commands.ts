// Sensor data, its parts, and their alignment with CT.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { unionAll } from '../../../native/imaging/runs';
import { InputError } from '../../../native/input-error';
import { PAPER_EXPERIMENT } from '../../../native/simulation/pillars';
import { requireLayers } from '../../formats/layer-folder';
import { mappingSchema, withRemembered, remember } from '../builds/mappings';
import { partOf } from '../builds/records';
import { command, id, name, path, projectCommand, router } from '../commands';
import { liveScans } from '../scans/catalogue';
import { importRun, liveRuns, readLayers, sourceOf } from './runs';
import { alignmentOf, sensedBuild, settingsOf } from './sensed-builds';
import { addExperiment, writeExperiment } from './simulation';

export const layerUm = z.number().min(1).max(5000);
export const sizeMm = z.number().min(0.01).max(100);
export const approach = z.enum(['uniform', 'defect-centric']);
const layout = z.object({ mapping: mappingSchema, mmPerCount: z.number().positive().nullable() }).nullable();
const settings = z.object({
  powerW: z.number().positive(),
  pointDistanceUm: z.number().positive(),
  hatchUm: z.number().positive(),
  exposureUs: z.number().positive(),
});
const transform = z.array(z.number()).length(12);
const experiment = z
  .object({
    builds: z.int().min(1).max(9),
    pillars: z.int().min(1).max(25),
    diameterMm: z.number().min(2).max(20),
    heightMm: z.number().min(1).max(50),
    coarseness: z.number().min(1).max(4),
    link: z.enum(['none', 'build', 'mean', 'spread']),
    strength: z.number().min(0).max(3),
    isMarked: z.boolean(),
    seed: z.int().min(0).max(999),
  })
  .partial();

export const sensorCommands = router({
  list: projectCommand.query(({ ctx: { project } }) =>
    liveRuns(project).map((run) => ({
      ...{
        id: run.id,
        build: project.get('builds', run.buildId).name,
        folder: run.folder,
        layerUm: run.layerUm,
        rowCount: run.rowCount,
        notes: run.notes,
        border: run.border,
      },
      layers: run.layers.map(({ number }) => number).filter((number) => number >= run.firstLayer),
      parts: run.regions.flatMap(({ partId, cells, isExcluded }) => {
        const part = partOf(project, partId);
        return part
          ? [
              {
                id: partId,
                name: part.name,
                cells,
                isExcluded,
                settings: settingsOf(part, run)?.hatch ?? null,
                alignment: alignmentOf(project, partId) ?? null,
                scanId: liveScans(project).findLast((scan) => scan.partId === partId)?.id ?? null,
              },
            ]
          : [];
      }),
    })),
  ),

  preview: projectCommand.input(path).query(async ({ ctx: { core }, input }) => {
    const preview = await core.pool.run('previewLayers', { folder: input, layerUm: 1 });
    return { ...preview, ...withRemembered(core, preview) };
  }),

  import: projectCommand
    .input(
      z.object({
        folder: path,
        build: name,
        layerUm,
        firstLayer: z.int().min(0),
        layout,
        headers: z.array(z.string()).optional(),
      }),
    )
    .mutation(async ({ ctx: { core, project }, input }) => {
      const run = await importRun(core, project, input);
      if (input.layout && input.headers) await remember(core, input.headers, input.layout.mapping);
      return run.id;
    }),

  layer: projectCommand
    .input(z.object({ runId: id, layer: z.int(), channel: z.int().min(0).max(3) }))
    .query(({ ctx: { core, project }, input }) => {
      const source = sourceOf(project, project.get('sensorRuns', input.runId));
      return core.viewer.run('layerView', {
        source: { ...source, layers: source.layers.filter(({ number }) => number === input.layer) },
        channel: input.channel,
      });
    }),

  setExcluded: projectCommand
    .input(z.object({ runId: id, partIds: z.array(id), isExcluded: z.boolean() }))
    .mutation(({ ctx: { project }, input: { runId, partIds, isExcluded } }) => {
      const regions = project
        .get('sensorRuns', runId)
        .regions.map((region) => (partIds.includes(region.partId) ? { ...region, isExcluded } : region));
      project.change(
        'sensors.exclude',
        `${isExcluded ? 'Excluded' : 'Included'} ${partIds.map((partId) => project.get('parts', partId).name).join(', ')}`,
        (writer) => writer.update('sensorRuns', runId, { regions }),
      );
    }),

  /** The patches become the first one's part, as for the legs of one bracket. */
  merge: projectCommand
    .input(z.object({ runId: id, partIds: z.array(id).min(2) }))
    .mutation(({ ctx: { project }, input: { runId, partIds } }) => {
      const { regions } = project.get('sensorRuns', runId);
      const cells = [
        ...unionAll(
          regions.filter(({ partId }) => partIds.includes(partId)).map((region) => Int32Array.from(region.cells)),
        ),
      ];
      project.change(
        'sensors.merge',
        `Merged ${partIds.map((partId) => project.get('parts', partId).name).join(', ')}`,
        (writer) => {
          writer.update('sensorRuns', runId, {
            regions: regions.map((region) =>
              region.partId === partIds[0]
                ? { ...region, cells }
                : partIds.includes(region.partId)
                  ? { ...region, isExcluded: true }
                  : region,
            ),
          });
          for (const partId of partIds.slice(1)) writer.update('parts', partId, { removed: true });
        },
      );
    }),

  setSettings: projectCommand
    .input(z.object({ runId: id, partIds: z.array(id), hatch: settings, border: settings.nullable() }))
    .mutation(({ ctx: { project }, input: { runId, partIds, hatch, border } }) => {
      if (border?.exposureUs === hatch.exposureUs)
        throw new InputError(
          'Border exposures are told from the hatch by their duration, so the two must differ. Otherwise leave the border empty.',
        );
      project.change(
        'sensors.settings',
        `Set the process settings to ${JSON.stringify({ hatch, border })}`,
        (writer) => {
          writer.update('sensorRuns', runId, { border });
          for (const partId of partIds)
            writer.update('parts', partId, { parameters: { ...project.get('parts', partId).parameters, ...hatch } });
        },
      );
    }),

  /** Finds the poses that fit, or checks a given one. Nothing is stored. */
  tryAlignment: projectCommand
    .input(z.object({ runId: id, partId: id, scanId: id, stlPath: path.nullable(), given: transform.nullable() }))
    .mutation(async ({ ctx: { core, project }, input }) => {
      const build = await sensedBuild(project, project.get('sensorRuns', input.runId));
      const parts = build.parts.filter((part) => part.id === input.partId).map((part) => ({ ...part, pores: null }));
      if (parts.length === 0) throw new InputError('This part is excluded.');
      return core.jobs.start('Aligning', (job) =>
        job.run('alignScan', {
          ...input,
          build: { ...build, parts },
          projectDir: project.dir,
          scanFile: project.get('scans', input.scanId).file,
        }),
      );
    }),

  setAlignment: projectCommand
    .input(z.object({ partId: id, scanId: id, transform, method: name, residualMm: z.number().nullable() }))
    .mutation(({ ctx: { project }, input }) => {
      const summary = `Aligned ${project.get('scans', input.scanId).name} to ${project.get('parts', input.partId).name} by ${input.method}: ${input.transform.map((value) => value.toFixed(5)).join(' ')}`;
      project.change('alignment.set', summary, (writer) => {
        writer.update('scans', input.scanId, { partId: input.partId });
        writer.add('alignments', input);
      });
    }),

  /** `porelens voxelise`. */
  voxeliseFolder: command
    .input(
      z.object({
        folder: path,
        layerUm,
        sizeMm,
        approach,
        poresPath: path.optional(),
        unit: z.string().optional(),
        outPath: path,
      }),
    )
    .mutation(async ({ ctx: { core }, input }) => {
      const layers = await requireLayers(input.folder, input.layerUm);
      const source = {
        cacheDir: await mkdtemp(join(tmpdir(), 'porelens-points-')),
        layout: null,
        layerUm: input.layerUm,
        layers,
      };
      try {
        return await core.jobs.start('Reading layers', async (job) => {
          const { rows, extent, notes } = await readLayers(job, source);
          const written = await job.run('voxeliseFolder', { ...input, source, extent });
          return { layers: layers.length, points: rows, voxels: written.voxels, notes: [...notes, ...written.notes] };
        });
      } finally {
        await rm(source.cacheDir, { recursive: true, force: true, maxRetries: 3 });
      }
    }),

  /** Into the open project if there is one, and otherwise as loose files. */
  simulate: command.input(z.object({ dir: path, experiment })).mutation(async ({ ctx: { core }, input }) => {
    const chosen = { ...PAPER_EXPERIMENT, ...input.experiment };
    await (core.project
      ? addExperiment(core, core.project, chosen)
      : writeExperiment(core, resolve(input.dir), chosen));
  }),
});
