import type { Runs } from '../../native/imaging/runs';
import { voxelFeatures } from '../../native/voxels/features';
import { NM_PER_MM, type Extent } from '../../native/voxels/points';
import { screen, type VoxelModel } from '../../native/voxels/screening';
import { Voxeliser } from '../../native/voxels/voxeliser';
import type { LayerFiles } from '../formats/layer-folder';
import { readResult } from '../formats/stored-files';
import { heightNm, importLayers, pointsOf, type LayerSource } from './layers';
import type { PartMap } from './study';
import { inThreads } from './threads';

/** The voxels of one slab of a running build. */
export type SlabMap = Pick<PartMap, 'sizeMm' | 'centresMm' | 'probabilities' | 'keyholeShares' | 'flagAbove'> & {
  poresPerPorousVoxel: number;
  footprint: Runs;
  notes: string[];
};

let model: { file: string; fitted: VoxelModel } | undefined;
/** The layers that the voxeliser holds, so that a new layer costs only itself. */
let growing: { key: string; layers: string[]; voxeliser: Voxeliser } | undefined;

/**
 * Screens the slab that holds the last of `source.layers`, which also reach down through the slab below. A running
 * build's corners are not known yet, so the grid starts at the plate's origin.
 */
export async function screenSlab({
  source,
  projectDir,
  modelFile,
}: {
  source: LayerSource;
  projectDir: string;
  modelFile: string;
}): Promise<SlabMap | null> {
  if (model?.file !== modelFile) model = { file: modelFile, fitted: await readResult(projectDir, modelFile) };
  if (source.layers.length === 0) return null;
  const { fitted } = model;
  const sizeNm = Math.round(fitted.spec.sizeMm * NM_PER_MM);
  const summary = await importLayers(source);
  if (summary.rows === 0) return null;
  const extent = summary.extent.map(
    (value, i) => sizeNm * 16 * (Math.floor(value / sizeNm / 16) + Number(i >= 2)),
  ) as Extent;
  const nameOf = (layer: LayerFiles): string => JSON.stringify(layer);
  const key = [source.cacheDir, sizeNm, extent].join();
  if (growing?.key !== key || growing.layers.some((name, i) => name !== (source.layers[i] && nameOf(source.layers[i]))))
    growing = { key, layers: [], voxeliser: new Voxeliser({ extent, bottomNm: 0, sizeNm }) };
  for (const layer of source.layers.slice(growing.layers.length)) {
    growing.voxeliser.addLayer(heightNm(source, layer.number), await pointsOf(source, layer));
    growing.layers.push(nameOf(layer));
  }

  const voxels = growing.voxeliser.finish();
  const slabMm =
    (Math.floor(heightNm(source, source.layers[source.layers.length - 1].number) / sizeNm) * sizeNm) / NM_PER_MM;
  const found = voxels.points.findIndex((_, voxel) => voxels.centresMm[3 * voxel + 2] > slabMm);
  const first = found < 0 ? voxels.points.length : found;
  const features = Object.fromEntries(
    Object.entries(voxelFeatures(voxels, fitted.usualSettings)).map(([name, values]) => [name, values.subarray(first)]),
  );
  const { probabilities, keyholeShares, flagAbove } = await screen(fitted, features, inThreads);
  const { poresPerPorousVoxel } = fitted;
  return {
    sizeMm: voxels.sizeMm,
    centresMm: Float32Array.from(voxels.centresMm.subarray(3 * first)),
    probabilities,
    keyholeShares,
    flagAbove,
    poresPerPorousVoxel,
    footprint: summary.footprint,
    notes: summary.notes,
  };
}
