// Layer files are parsed once into a cache of columns, which every later pass streams.
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { unionAll, type Runs } from '../../native/imaging/runs';
import { InputError } from '../../native/input-error';
import { range } from '../../native/statistics/summary';
import {
  CHANNELS,
  extentOf,
  footprintOf,
  joinExtents,
  NM_PER_MM,
  type Extent,
  type Points,
} from '../../native/voxels/points';
import { fromCbor, toCbor } from '../formats/cbor';
import { readHead } from '../formats/folders';
import { joinPoints, readLayerFile } from '../formats/layer-file';
import { guessPointMapping, HEAD_BYTES, headOf, POINT_FIELDS, type PointLayout } from '../formats/layer-head';
import { requireLayers, type LayerFiles } from '../formats/layer-folder';
import { previewOf, type TablePreview } from '../formats/mapping';
import { sha256, writeWhole } from '../formats/stored-files';

const MOST_SHOWN = 60_000;

/** A build's layers, and where their parsed points are kept. */
export interface LayerSource {
  cacheDir: string;
  layout: PointLayout | null;
  layerUm: number;
  layers: LayerFiles[];
}

export interface LayerSummary {
  rows: number;
  extent: Extent;
  footprint: Runs;
  notes: string[];
}

/** A file that has grown gets another name, and so is read again. */
function cachePath({ cacheDir }: LayerSource, { number, files }: LayerFiles): string {
  return join(
    cacheDir,
    `${number}-${sha256(files.map(({ path, bytes }) => basename(path) + String(bytes)).join()).slice(0, 12)}`,
  );
}

async function parseLayer(source: LayerSource, layer: LayerFiles): Promise<{ points: Points; summary: LayerSummary }> {
  const read = [];
  for (const { path } of layer.files) read.push(await readLayerFile(path, source.layout));
  const points = joinPoints(read.map((one) => one.points));
  const summary = {
    rows: points.places.length / 2,
    extent: extentOf(points.places),
    footprint: footprintOf(points.places),
    notes: read.flatMap(({ notes }) => notes),
  };
  const bytes = [points.places, points.values].map(
    ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
  );
  await writeWhole(`${cachePath(source, layer)}.points`, (unfinished) => writeFile(unfinished, bytes), { sync: false });
  await writeWhole(`${cachePath(source, layer)}.cbor`, (unfinished) => writeFile(unfinished, toCbor(summary)), {
    sync: false,
  });
  return { points, summary };
}

/** Parses the layers that are not in the cache yet, which is how an interrupted import resumes. */
export async function importLayers(source: LayerSource): Promise<LayerSummary> {
  const summaries: LayerSummary[] = [];
  for (const layer of source.layers) {
    summaries.push(
      await readFile(`${cachePath(source, layer)}.cbor`)
        .then((bytes) => fromCbor(bytes) as LayerSummary)
        .catch(async () => (await parseLayer(source, layer)).summary),
    );
  }
  return {
    rows: summaries.reduce((total, { rows }) => total + rows, 0),
    extent: summaries.map(({ extent }) => extent).reduce(joinExtents),
    footprint: unionAll(summaries.map(({ footprint }) => footprint)),
    notes: summaries.flatMap(({ notes }) => notes),
  };
}

export async function pointsOf(source: LayerSource, layer: LayerFiles): Promise<Points> {
  const bytes = await readFile(`${cachePath(source, layer)}.points`).catch(() => null);
  const rows = (bytes?.length ?? 0) / (4 * (2 + CHANNELS));
  if (!bytes || rows === 0 || !Number.isInteger(rows)) return (await parseLayer(source, layer)).points;
  return {
    places: new Int32Array(bytes.buffer, bytes.byteOffset, 2 * rows),
    values: new Float32Array(bytes.buffer, bytes.byteOffset + 8 * rows, CHANNELS * rows),
  };
}

export function heightNm({ layerUm }: Pick<LayerSource, 'layerUm'>, layer: number): number {
  return Math.round(layer * layerUm * 1000);
}

export async function previewLayers({
  folder,
  layerUm,
}: {
  folder: string;
  layerUm: number;
}): Promise<TablePreview & { layerCount: number; isRenishaw: boolean }> {
  const layers = await requireLayers(folder, layerUm);
  const path = layers.flatMap(({ files }) => files).find(({ bytes }) => bytes > 0)?.path;
  if (!path) throw new InputError('Every layer file is empty.');
  const { table } = headOf(basename(path), await readHead(path, HEAD_BYTES));
  const mapping = guessPointMapping(table);
  return {
    ...previewOf(table, POINT_FIELDS, mapping),
    layerCount: layers.length,
    isRenishaw: POINT_FIELDS.slice(0, 5).every(({ name }) => mapping[name]) && Boolean(mapping.x?.unit),
  };
}

/** An even share of one layer's exposures, for the viewer. */
export async function layerView({
  source,
  channel,
}: {
  source: LayerSource;
  channel: number;
}): Promise<{ placesMm: Float32Array; values: Float32Array; rows: number }> {
  const { places, values } = await pointsOf(source, source.layers[0]);
  const rows = places.length / 2;
  const shown = range(Math.min(rows, MOST_SHOWN)).map((i, _, { length }) => Math.floor((i * rows) / length));
  return {
    placesMm: Float32Array.from(shown.flatMap((i) => [places[2 * i] / NM_PER_MM, places[2 * i + 1] / NM_PER_MM])),
    values: Float32Array.from(shown, (i) => values[CHANNELS * i + channel]),
    rows,
  };
}
