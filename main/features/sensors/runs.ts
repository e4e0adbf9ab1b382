// A run is the sensor data of one build. Its points stay in the folder that they came from, and in the cache.
import { isAbsolute, join, relative, resolve } from 'node:path';
import { unionAll } from '../../../native/imaging/runs';
import { InputError } from '../../../native/input-error';
import { slices } from '../../../native/parallel';
import { nameKey } from '../../../native/process/name-matching';
import { centreMm, findPatches } from '../../../native/voxels/plate';
import { joinExtents } from '../../../native/voxels/points';
import { plural } from '../../../native/wording';
import type { PointLayout } from '../../formats/layer-head';
import { missingLayerNotes, requireLayers } from '../../formats/layer-folder';
import { sha256 } from '../../formats/stored-files';
import type { Job } from '../../jobs/jobs';
import type { Project } from '../../store/project';
import type { SensorRunRow } from '../../store/tables';
import type { LayerSource, LayerSummary } from '../../workers/layers';
import { liveParts } from '../builds/records';
import { addBuild } from '../builds/sheets';
import type { Core } from '../core';

const LAYERS_PER_TASK = 4;
const MOST_BYTES = 200e9;
const MOST_PARTS = 2000;
const MOST_NOTES = 50;

export function liveRuns(project: Project): SensorRunRow[] {
  return project.all('sensorRuns').filter(({ buildId }) => !project.get('builds', buildId).removed);
}

export function sourceOf(
  project: Project,
  { folder, cacheKey, layout, layerUm, layers, firstLayer }: SensorRunRow,
): LayerSource {
  const placed = layers.map(({ number, files }) => ({
    number,
    files: files.map(({ path, bytes }) => ({ path: resolve(project.dir, folder, path), bytes })),
  }));
  return {
    cacheDir: join(project.dir, 'cache', 'points', cacheKey.replace(/\W/g, '')),
    layout,
    layerUm,
    layers: placed.filter(({ number }) => number >= firstLayer),
  };
}

/** Parses every layer on all cores. */
export async function readLayers(job: Job, source: LayerSource): Promise<LayerSummary> {
  if (source.layers.flatMap(({ files }) => files).reduce((total, { bytes }) => total + bytes, 0) > MOST_BYTES)
    throw new InputError('The layer files are over the limit of 200 GB for one build.');
  const parts: LayerSummary[] = [];
  await job.each(slices(source.layers.length, LAYERS_PER_TASK), async ({ from, to }, index) => {
    parts[index] = await job.run('importLayers', { ...source, layers: source.layers.slice(from, to) });
  });
  const notes = [...missingLayerNotes(source.layers), ...parts.flatMap((part) => part.notes)];
  const rows = parts.reduce((total, part) => total + part.rows, 0);
  if (rows === 0) throw new InputError(`The layer files hold no points. ${notes.at(0) ?? ''}`);
  const more = notes.length > MOST_NOTES ? [`${notes.length - MOST_NOTES} more files have such faults.`] : [];
  return {
    rows,
    extent: parts.map(({ extent }) => extent).reduce(joinExtents),
    footprint: unionAll(parts.map(({ footprint }) => footprint)),
    notes: [...notes.slice(0, MOST_NOTES), ...more],
  };
}

interface RunRequest {
  folder: string;
  build: string;
  layerUm: number;
  /** Layers below it, such as supports, are left out. */
  firstLayer: number;
  layout: PointLayout | null;
}

export async function importRun(
  core: Core,
  project: Project,
  { build: buildName, layerUm, firstLayer, layout, ...request }: RunRequest,
): Promise<SensorRunRow> {
  const absolute = resolve(request.folder);
  const within = relative(project.dir, absolute);
  const folder = within.startsWith('..') || isAbsolute(within) ? absolute : within.replaceAll('\\', '/');
  const layers = (await requireLayers(absolute, layerUm)).map(({ number, files }) => ({
    number,
    files: files.map(({ path, bytes }) => ({ path: relative(absolute, path).replaceAll('\\', '/'), bytes })),
  }));
  const cacheKey = sha256(JSON.stringify([folder, layout])).slice(0, 24);
  const same = liveRuns(project).find(
    (run) =>
      run.cacheKey === cacheKey &&
      run.layerUm === layerUm &&
      run.firstLayer === firstLayer &&
      JSON.stringify(run.layers) === JSON.stringify(layers),
  );
  if (same) return same;
  const draft = {
    id: 0,
    buildId: 0,
    folder,
    cacheKey,
    layout,
    layerUm,
    layers,
    firstLayer,
    rowCount: 0,
    notes: [],
    regions: [],
    border: null,
  };
  if (sourceOf(project, draft).layers.length === 0) throw new InputError(`There is no layer from ${firstLayer} on.`);
  const { rows, footprint, notes } = await core.jobs.start(`Reading ${plural(layers.length, 'layer')}`, (job) =>
    readLayers(job, sourceOf(project, draft)),
  );
  const patches = findPatches(footprint);
  if (patches.length > MOST_PARTS)
    throw new InputError(`The points fall into ${patches.length} separate patches. Check the unit of x and y.`);

  return project.change('sensors.import', `Imported ${plural(rows, 'exposure')} of ${buildName}`, (writer) => {
    const build =
      project.all('builds').find((row) => !row.removed && nameKey(row.name) === nameKey(buildName)) ??
      addBuild(writer, buildName);
    if (liveRuns(project).some(({ buildId }) => buildId === build.id))
      throw new InputError(`The build ${build.name} already has sensor data. Remove the build, or name another.`);
    const taken = new Set(
      liveParts(project)
        .filter(({ buildId }) => buildId === build.id)
        .map(({ name }) => nameKey(name)),
    );
    const regions = patches.map((cells, i) => {
      const name = taken.has(nameKey(`P${i + 1}`))
        ? `P${i + 1} at ${centreMm(cells).map(Math.round).join(', ')}`
        : `P${i + 1}`;
      return {
        partId: writer.add('parts', { buildId: build.id, name, parameters: { layerUm }, removed: false }).id,
        cells: [...cells],
        isExcluded: false,
      };
    });
    const { id, ...row } = draft;
    return writer.add('sensorRuns', { ...row, buildId: build.id, rowCount: rows, notes, regions });
  });
}
