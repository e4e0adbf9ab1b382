import type { Shapes } from '../../native/imaging/components';
import type { GreyRange } from '../../native/imaging/eight-bit';
import type { Pores, SurfaceMethod } from '../../native/volume/pores';
import type { StackSize } from '../../native/volume/stack';

export interface ScanSummary {
  /** The program that wrote the table, or "Stack". */
  source: string;
  count: number;
  totalVolumeMm3: number;
  /** Null for a table, which does not say how large the part is. */
  porosityPercent: number | null;
  partVolumeMm3: number | null;
  voxelUm: number | null;
  surfaceMethod: SurfaceMethod;
  notes: string[];
}

/** The stored file of one scan. */
export interface ScanResult {
  pores: Pores;
  /** What only a stack has. */
  shapes?: Shapes;
  partVoxels?: number[];
  surfaceMm?: Float32Array;
}

/** Where a stack's slices are: inside the project if they are few, and otherwise where they were found. */
export interface StackLink extends StackSize {
  path: string;
  range: GreyRange;
}
