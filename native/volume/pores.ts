import { quantile, range } from '../statistics/summary';

/** A scan's pores, one column a measure. What a scan lacks is null, or NaN for single pores. */
export interface Pores {
  volumeMm3: Float64Array;
  /** x, y and z of each centre. */
  centresMm: Float64Array | null;
  /** For a stack, the smooth surface. */
  surfaceMm2: Float64Array;
  sphericity: Float64Array;
  /** What only a stack gives. */
  faceSurfaceMm2?: Float64Array;
  extentsMm?: Float64Array;
  depthMm?: Float64Array;
  isCut?: Uint8Array;
}

export type SurfaceMethod = 'voxel-faces' | 'smooth';

/** How pores are typed and sized. */
export interface TypeRule {
  method: SurfaceMethod;
  limit: number;
  /** The equivalent diameters between small and medium, and medium and large. */
  sizeBoundsUm: [number, number];
}

/** A sphere scores about 0.68 by its voxel faces and 1 by a smooth surface. Both limits are the same share of that. */
export const SPHERICITY_LIMITS: Record<SurfaceMethod, number> = { 'voxel-faces': 0.6, smooth: 0.87 };
export const PORE_TYPES = ['lack_of_fusion', 'keyhole'];
export const SIZE_CLASSES = ['small', 'medium', 'large'];
/** A pore under three voxels across has no shape of its own. */
const RESOLVED_VOXELS = 27;

export function defaultRule(method: SurfaceMethod): TypeRule {
  return { method, limit: SPHERICITY_LIMITS[method], sizeBoundsUm: [100, 200] };
}

/** The cube root of the compactness 36πV² / A³. */
export function sphericityOf(volume: number, surface: number): number {
  return volume > 0 && surface > 0 ? Math.cbrt(36 * Math.PI * volume * volume) / surface : NaN;
}

export function diameterUm(volumeMm3: number): number {
  return 1000 * Math.cbrt((6 * volumeMm3) / Math.PI);
}

export function isBelowResolution(volumeMm3: number, voxelUm: number): boolean {
  return volumeMm3 < (RESOLVED_VOXELS - 0.5) * (voxelUm / 1000) ** 3;
}

/** Voxel faces hold a well-resolved pore to about 0.7, so large pores that score more had a smooth surface. */
export function inferSurfaceMethod({ volumeMm3, sphericity }: Pores): SurfaceMethod {
  const large = quantile(volumeMm3, 0.75);
  const scores = sphericity.filter((score, pore) => volumeMm3[pore] >= large && !Number.isNaN(score));
  return quantile(scores, 0.95) > 0.76 ? 'smooth' : 'voxel-faces';
}

/** The sphericity that the rule's limit applies to. A table has only the one. */
export function judgedSphericity({ volumeMm3, faceSurfaceMm2, sphericity }: Pores, { method }: TypeRule): Float64Array {
  return method === 'voxel-faces' && faceSurfaceMm2
    ? faceSurfaceMm2.map((surface, pore) => sphericityOf(volumeMm3[pore], surface))
    : sphericity;
}

/** Indices into `PORE_TYPES`, with -1 for a pore without a surface. */
export function typesByRule(pores: Pores, rule: TypeRule): Int16Array {
  const scores = judgedSphericity(pores, rule);
  return new Int16Array(scores.length).map((_, pore) =>
    Number.isNaN(scores[pore]) ? -1 : Number(scores[pore] > rule.limit),
  );
}

export function sizeClassOf(
  volumeMm3: number,
  { sizeBoundsUm: [small, medium] }: Pick<TypeRule, 'sizeBoundsUm'>,
): number {
  return diameterUm(volumeMm3) < small ? 0 : diameterUm(volumeMm3) <= medium ? 1 : 2;
}

/** What a 3D classifier is given. Positions are left out, since they say nothing of a pore's kind. */
export function poreFeatures(pores: Pores, rule: TypeRule): Record<string, Float64Array> {
  const { volumeMm3, extentsMm, sphericity } = pores;
  const size = volumeMm3.map((volume) => Math.log(diameterUm(volume) + 0.01));
  // As a share of a sphere's score, so that both surface methods agree.
  const roundness = judgedSphericity(pores, rule).map(
    (score) => (score * SPHERICITY_LIMITS.smooth) / SPHERICITY_LIMITS[rule.method],
  );
  if (!extentsMm) return { size, roundness };
  const sides = (pore: number): number[] => range(3).map((axis) => extentsMm[3 * pore + axis]);
  return {
    size,
    roundness,
    'smooth sphericity': sphericity,
    elongation: size.map((_, pore) => Math.max(...sides(pore)) / Math.min(...sides(pore))),
    'share of its box': volumeMm3.map((volume, pore) => volume / sides(pore).reduce((a, b) => a * b)),
  };
}
