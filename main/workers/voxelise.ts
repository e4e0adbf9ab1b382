import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Runs } from '../../native/imaging/runs';
import { InputError } from '../../native/input-error';
import { concatenate } from '../../native/parallel';
import { defaultRule, judgedSphericity, PORE_TYPES, SIZE_CLASSES, typesByRule } from '../../native/volume/pores';
import { FEATURE_SETS, voxelFeatures, type FeatureColumns, type PartSettings } from '../../native/voxels/features';
import { labelVoxels, toNanometres, type PlacedPores, type VoxelLabels } from '../../native/voxels/labels';
import { pointDealer } from '../../native/voxels/plate';
import { CHANNELS, extentOf, joinExtents, NM_PER_MM, SENSORS, type Extent } from '../../native/voxels/points';
import type { TrialSpec } from '../../native/voxels/trial-specs';
import { Voxeliser, type Voxels } from '../../native/voxels/voxeliser';
import { plural } from '../../native/wording';
import { fromCbor, toCbor } from '../formats/cbor';
import { guessPoreMapping, readPores } from '../formats/pore-table';
import { sha256, writeWhole } from '../formats/stored-files';
import { readTable } from '../formats/table';
import { writeVoxels, type VoxelColumns } from '../formats/voxel-export';
import { heightNm, pointsOf, type LayerSource } from './layers';
import type { Report } from './tasks';

/** A build's layers with its parts, and the pores of those that have an aligned scan. */
export interface SensedBuild {
  buildId: number;
  source: LayerSource;
  parts: { id: number; name: string; cells: Runs; settings: PartSettings | null; pores: PlacedPores | null }[];
}

export interface VoxelisedPart {
  id: number;
  name: string;
  buildId: number;
  voxels: Voxels;
  features: FeatureColumns;
  labels: VoxelLabels | null;
}

type Discretisation = Pick<TrialSpec, 'sizeMm' | 'approach'>;
export const NO_SETTINGS: PartSettings = {
  hatch: { powerW: 0, pointDistanceUm: 0, hatchUm: 0, exposureUs: 0 },
  border: null,
};

/** Two passes: each part's grid starts at its own lowest corner, which the first finds. The voxels are cached. */
async function gather(
  { source, parts }: SensedBuild,
  { sizeMm, approach }: Discretisation,
  report: Report,
): Promise<(Voxels | null)[]> {
  const centres = parts.map(({ pores }) => (approach === 'defect-centric' ? pores?.centresNm : undefined));
  const path = join(
    source.cacheDir,
    `${sha256(toCbor([source.layers.map(({ number, files }) => [number, files.map(({ bytes }) => bytes)]), source.layerUm, sizeMm, parts.map(({ cells }) => cells), centres]))}.voxels`,
  );
  const cached = await readFile(path)
    .then(fromCbor)
    .catch(() => null);
  if (cached) return cached as (Voxels | null)[];

  const deal = pointDealer(parts.map(({ cells }) => cells));
  const corners = parts.map((): { extent: Extent; bottomNm: number } | null => null);
  const progress = (done: number): void =>
    report({ done, total: 2 * source.layers.length, detail: `Voxelising at ${sizeMm} mm` });
  for (const [i, layer] of source.layers.entries()) {
    deal(await pointsOf(source, layer)).forEach(({ places }, part) => {
      if (places.length > 0)
        corners[part] = {
          extent: joinExtents(extentOf(places), corners[part]?.extent ?? extentOf(places)),
          bottomNm: corners[part]?.bottomNm ?? heightNm(source, layer.number),
        };
    });
    progress(i);
  }
  const voxelisers = corners.map(
    (corner, part) => corner && new Voxeliser({ ...corner, sizeNm: Math.round(sizeMm * NM_PER_MM) }, centres[part]),
  );
  for (const [i, layer] of source.layers.entries()) {
    deal(await pointsOf(source, layer)).forEach((points, part) =>
      voxelisers[part]?.addLayer(heightNm(source, layer.number), points),
    );
    progress(source.layers.length + i);
  }
  const voxels = voxelisers.map((voxeliser) => voxeliser?.finish() ?? null);
  await writeWhole(path, (unfinished) => writeFile(unfinished, toCbor(voxels)), { sync: false });
  return voxels;
}

export async function voxeliseBuilds(
  builds: SensedBuild[],
  how: Discretisation,
  report: Report,
  usual = NO_SETTINGS,
): Promise<VoxelisedPart[]> {
  const all = [];
  for (const build of builds) {
    const gathered = await gather(build, how, report);
    for (const [i, { id, name, settings, pores }] of build.parts.entries()) {
      const voxels = gathered[i];
      if (voxels)
        all.push({
          id,
          name,
          buildId: build.buildId,
          voxels,
          features: voxelFeatures(voxels, settings ?? usual),
          labels: pores && labelVoxels(voxels, pores),
        });
    }
  }
  return all;
}

function columnsOf(
  { voxels, features, labels }: Omit<VoxelisedPart, 'id' | 'name' | 'buildId'>,
  withSettings: boolean,
): VoxelColumns {
  const every = (values: Float64Array, offset: number, step: number): Float64Array =>
    new Float64Array(values.length / step).map((_, i) => values[step * i + offset]);
  const names = (list: string[], indices: Int8Array): (string | null)[] =>
    Array.from(indices, (index) => list[index] ?? null);
  const further = FEATURE_SETS.rich.slice(SENSORS.length, withSettings ? undefined : -4);
  const none = new Int8Array(voxels.points.length).fill(-1);
  return {
    ...Object.fromEntries(['x_mm', 'y_mm', 'z_mm'].map((name, axis) => [name, every(voxels.centresMm, axis, 3)])),
    points: voxels.points,
    ...Object.fromEntries(SENSORS.map((sensor, channel) => [`${sensor}_mean`, every(voxels.means, channel, CHANNELS)])),
    // Without a scan the count is unknown, which is not the same as none.
    pores: labels?.pores ?? new Float64Array(none.length).fill(NaN),
    pore_volume_mm3: labels?.poreVolumeMm3 ?? new Float64Array(none.length).fill(NaN),
    type: names(PORE_TYPES, labels?.types ?? none),
    size_class: names(SIZE_CLASSES, labels?.sizeClasses ?? none),
    ...Object.fromEntries(further.map((name) => [name, features[name]])),
  };
}

export function outsideNotes(parts: Pick<VoxelisedPart, 'name' | 'labels'>[]): string[] {
  return parts.flatMap(({ name, labels }) =>
    labels?.outside ? [`${plural(labels.outside, 'pore')} of ${name} fell outside it, where there are no points.`] : [],
  );
}

export async function exportVoxels(
  { builds, outPath, ...how }: { builds: SensedBuild[]; outPath: string } & Discretisation,
  report: Report,
): Promise<void> {
  const parts = await voxeliseBuilds(builds, how, report);
  const tables = parts.map((part): VoxelColumns => ({
    ...columnsOf(part, true),
    part: Array.from(part.voxels.points, () => part.name),
  }));
  const joined = Object.keys(tables[0]).map((name) => {
    const pieces = tables.map((table) => table[name]);
    return [
      name,
      Array.isArray(pieces[0])
        ? (pieces as string[][]).flat()
        : concatenate(
            Float64Array,
            pieces.map((piece) => Float64Array.from(piece as ArrayLike<number>)),
          ),
    ];
  });
  await writeVoxels(outPath, Object.fromEntries(joined) as VoxelColumns, how.sizeMm);
}

/** `porelens voxelise`: all points as one part, with pores that are already in build coordinates. */
export async function voxeliseFolder(
  input: { source: LayerSource; extent: Extent; poresPath?: string; unit?: string; outPath: string } & Discretisation,
  report: Report,
): Promise<{ voxels: number; notes: string[] }> {
  const { source, extent, sizeMm, poresPath } = input;
  const pores = poresPath === undefined ? null : await placedPoresIn(poresPath, input.unit);
  let voxeliser: Voxeliser | undefined;
  for (const [done, layer] of source.layers.entries()) {
    const [points, zNm] = [await pointsOf(source, layer), heightNm(source, layer.number)];
    if (points.places.length > 0)
      voxeliser ??= new Voxeliser(
        { extent, bottomNm: zNm, sizeNm: Math.round(sizeMm * NM_PER_MM) },
        input.approach === 'defect-centric' ? pores?.centresNm : undefined,
      );
    voxeliser?.addLayer(zNm, points);
    report({ done, total: source.layers.length, detail: 'Voxelising' });
  }
  if (!voxeliser) throw new InputError('The layer files hold no points.');
  const voxels = voxeliser.finish();
  const labels = pores && labelVoxels(voxels, pores);
  await writeVoxels(
    input.outPath,
    columnsOf({ voxels, labels, features: voxelFeatures(voxels, NO_SETTINGS) }, false),
    sizeMm,
  );
  return { voxels: voxels.points.length, notes: outsideNotes([{ name: 'the part', labels }]) };
}

async function placedPoresIn(path: string, unit: string | undefined): Promise<PlacedPores> {
  const table = await readTable(path);
  const { pores, surfaceMethod } = readPores(table, guessPoreMapping(table), { unit });
  if (!pores.centresMm)
    throw new InputError(`${table.name} has no positions, so its pores cannot be placed in voxels.`);
  const rule = defaultRule(surfaceMethod);
  return {
    centresNm: toNanometres(pores.centresMm),
    volumeMm3: pores.volumeMm3,
    sphericity: judgedSphericity(pores, rule),
    types: typesByRule(pores, rule),
    rule,
  };
}
