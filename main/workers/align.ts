import { InputError } from '../../native/input-error';
import { align, rootMeanSquare, sampled, Target, type Alignment } from '../../native/volume/alignment';
import { transformed, type Transform } from '../../native/volume/transform';
import { pointDealer } from '../../native/voxels/plate';
import { Skin } from '../../native/voxels/skin';
import { readSurface } from '../formats/mesh';
import type { ScanResult } from '../formats/scan-result';
import { readResult } from '../formats/stored-files';
import { heightNm, pointsOf } from './layers';
import type { Report } from './tasks';
import { inThreads } from './threads';
import type { SensedBuild } from './voxelise';

const SHOWN_POINTS = 12_000;

interface AlignRequest {
  /** With the one part to align. */
  build: SensedBuild;
  projectDir: string;
  scanFile: string;
  stlPath: string | null;
  /** A pose to check, instead of searching for one. */
  given: Transform | null;
}

interface AlignResult extends Alignment {
  /** Samples for the overlay: the exposures in build coordinates, and the rest in the scan's. */
  skin: Float32Array;
  surface: Float32Array | null;
  pores: Float32Array;
  /** For each pose, the pores that it would put beyond the part's bounds. */
  poresOutside: number[];
}

export async function alignScan(
  { build: { source, parts }, projectDir, scanFile, stlPath, given }: AlignRequest,
  report: Report,
): Promise<AlignResult> {
  const scan = await readResult<ScanResult>(projectDir, scanFile);
  const surface = stlPath ? await readSurface(stlPath) : scan.surfaceMm;
  if (!scan.pores.centresMm) throw new InputError('This scan has no positions, so it cannot be aligned.');
  if (!surface && !given)
    throw new InputError('A pore table has no surface to align by. Choose its STL, or give landmarks or a transform.');
  const [deal, gathered] = [pointDealer(parts.map(({ cells }) => cells)), new Skin()];
  for (const [done, layer] of source.layers.entries()) {
    gathered.addLayer(heightNm(source, layer.number), deal(await pointsOf(source, layer))[0].places);
    report({ done, total: source.layers.length, detail: 'Finding the part’s surface' });
  }
  const skin = gathered.finish();
  if (skin.length === 0) throw new InputError('The part has no points.');

  const checked = async (transform: Transform): Promise<Alignment> => {
    const [distances] = surface
      ? await new Target(skin, inThreads).distances(sampled(surface, 20_000), [transform])
      : [];
    return {
      poses: [{ transform, residualMm: distances ? rootMeanSquare(distances) : NaN, misfit: NaN }],
      openByBox: 1,
    };
  };
  const found = given ? await checked(given) : await align(surface ?? skin, skin, inThreads);
  const pores = Float32Array.from(scan.pores.centresMm);
  const bounds = [0, 1, 2]
    .map((axis) => skin.filter((_, i) => i % 3 === axis).sort())
    .map((values) => [values[0] - 0.2, values[values.length - 1] + 0.2]);
  const outside = (transform: Transform): number =>
    new Set(
      [...transformed(transform, pores)].flatMap((value, i) =>
        value >= bounds[i % 3][0] && value <= bounds[i % 3][1] ? [] : [Math.floor(i / 3)],
      ),
    ).size;
  return {
    ...found,
    skin: sampled(skin, SHOWN_POINTS),
    surface: surface ? sampled(surface, SHOWN_POINTS) : null,
    pores: sampled(pores, SHOWN_POINTS),
    poresOutside: found.poses.map(({ transform }) => outside(transform)),
  };
}
