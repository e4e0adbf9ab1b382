import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Runs } from '../../native/imaging/runs';
import { voxelFeatures, type FeatureColumns, type PartSettings } from '../../native/voxels/features';
import { labelVoxels, type PlacedPores, type VoxelLabels } from '../../native/voxels/labels';
import { pointDealer } from '../../native/voxels/plate';
import { extentOf, joinExtents, NM_PER_MM, type Extent } from '../../native/voxels/points';
import type { TrialSpec } from '../../native/voxels/trial-specs';
import { Voxeliser, type Voxels } from '../../native/voxels/voxeliser';
import { plural } from '../../native/wording';
import { fromCbor, toCbor } from '../formats/cbor';
import { sha256, writeWhole } from '../formats/stored-files';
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

export type Discretisation = Pick<TrialSpec, 'sizeMm' | 'approach'>;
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

export function outsideNotes(parts: Pick<VoxelisedPart, 'name' | 'labels'>[]): string[] {
  return parts.flatMap(({ name, labels }) =>
    labels?.outside ? [`${plural(labels.outside, 'pore')} of ${name} fell outside it, where there are no points.`] : [],
  );
}
