// Voxels as tables, for other programs.
import { InputError } from '../../native/input-error';
import { concatenate } from '../../native/parallel';
import { defaultRule, judgedSphericity, PORE_TYPES, SIZE_CLASSES, typesByRule } from '../../native/volume/pores';
import { FEATURE_SETS, voxelFeatures } from '../../native/voxels/features';
import { labelVoxels, toNanometres, type PlacedPores } from '../../native/voxels/labels';
import { CHANNELS, NM_PER_MM, SENSORS, type Extent } from '../../native/voxels/points';
import { Voxeliser } from '../../native/voxels/voxeliser';
import { guessPoreMapping, readPores } from '../formats/pore-table';
import { readTable } from '../formats/table';
import { writeVoxels, type VoxelColumns } from '../formats/voxel-export';
import { heightNm, pointsOf, type LayerSource } from './layers';
import type { Report } from './tasks';
import {
  NO_SETTINGS,
  outsideNotes,
  voxeliseBuilds,
  type Discretisation,
  type SensedBuild,
  type VoxelisedPart,
} from './voxelise';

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
