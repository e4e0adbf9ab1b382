import { groupBy } from '../group-by';
import { mean, range, sum } from '../statistics/summary';
import { sizeClassOf, type TypeRule } from '../volume/pores';
import { NM_PER_MM } from './points';
import { isWithin, type Voxels } from './voxeliser';

/** A part's pores in build coordinates. */
export interface PlacedPores {
  centresNm: Float64Array;
  volumeMm3: Float64Array;
  sphericity: Float64Array;
  /** Indices into `PORE_TYPES`, or -1. */
  types: Int16Array;
  rule: TypeRule;
}

export interface VoxelLabels {
  pores: Uint32Array;
  poreVolumeMm3: Float32Array;
  /** By majority, with ties broken by the mean sphericity. -1 for a sound voxel, or pores without a type. */
  types: Int8Array;
  /** Of the largest pore, or -1. */
  sizeClasses: Int8Array;
  /** Pores that lie in no voxel with points. */
  outside: number;
}

export function toNanometres(millimetres: Float64Array): Float64Array {
  return millimetres.map((value) => Math.round(value * NM_PER_MM));
}

export function labelVoxels(
  voxels: Voxels,
  { centresNm, volumeMm3, sphericity, types, rule }: PlacedPores,
): VoxelLabels {
  const count = voxels.points.length;
  const size = Math.round(voxels.sizeMm * NM_PER_MM);
  const keyOf = (x: number, y: number, z: number): number =>
    (Math.floor(z / size) * 131_072 + Math.floor(y / size)) * 131_072 + Math.floor(x / size);
  const byCell = groupBy(range(volumeMm3.length), (pore) =>
    keyOf(centresNm[3 * pore], centresNm[3 * pore + 1], centresNm[3 * pore + 2]),
  );
  const labels = {
    pores: new Uint32Array(count),
    poreVolumeMm3: new Float32Array(count),
    types: new Int8Array(count).fill(-1),
    sizeClasses: new Int8Array(count).fill(-1),
  };
  const isPlaced = new Uint8Array(volumeMm3.length);
  for (let voxel = 0; voxel < count; voxel++) {
    // What remains of the grid round the pores' own voxels is sound.
    if (voxels.isDefectCentric && voxels.centredOn[voxel] < 0) continue;
    const centre = range(3).map((axis) => Math.round(2 * voxels.centresMm[3 * voxel + axis] * NM_PER_MM) / 2);
    const corner = keyOf(centre[0] - size / 2, centre[1] - size / 2, centre[2] - size / 2);
    const inside: number[] = [];
    for (const step of CELL_STEPS) {
      for (const pore of byCell.get(corner + step) ?? [])
        if (centre.every((middle, axis) => isWithin(centresNm[3 * pore + axis], middle, size))) inside.push(pore);
    }
    if (inside.length === 0) continue;
    for (const pore of inside) isPlaced[pore] = 1;
    const typed = inside.filter((pore) => types[pore] >= 0);
    const lead = sum(typed.map((pore) => 2 * types[pore] - 1));
    labels.pores[voxel] = inside.length;
    labels.poreVolumeMm3[voxel] = sum(inside.map((pore) => volumeMm3[pore]));
    labels.sizeClasses[voxel] = sizeClassOf(
      inside.reduce((largest, pore) => Math.max(largest, volumeMm3[pore]), 0),
      rule,
    );
    if (typed.length > 0)
      labels.types[voxel] = Number(lead === 0 ? mean(typed.map((pore) => sphericity[pore])) > rule.limit : lead > 0);
  }
  return { ...labels, outside: isPlaced.length - sum(isPlaced) };
}

const CELL_STEPS = range(8).map((i) => ((i >> 2) * 131_072 + ((i >> 1) & 1)) * 131_072 + (i & 1));
