// A volume is one set of runs: voxel (x, y, z) lies in row y + z × (height + 1). The spare row keeps slices apart.
import {
  findComponents,
  keepRegions,
  largestArea,
  shapeAt,
  shapeCount,
  splitRegions,
  type Shapes,
} from '../imaging/components';
import {
  areaOf,
  contains,
  intersect,
  rowsOf,
  RunWriter,
  selfOverlap,
  subtract,
  translate,
  type Runs,
} from '../imaging/runs';
import { InputError } from '../input-error';
import { newMatrix, type Matrix } from '../learning/matrix';
import { buildIndex, findNeighbours } from '../learning/neighbour-index';
import type { Parallel } from '../parallel';
import { seededRandom } from '../statistics/random';
import { range } from '../statistics/summary';
import { sphericityOf, type Pores } from './pores';

const MOST_SURFACE_POINTS = 300_000;
/** A void that the first or last slice cuts is a channel or a cavity, and no pore, above this share of the part. */
const LARGEST_CUT_PORE = 0.03;
/** The share of all directions that lies nearest to an axis, a face diagonal and a body diagonal. */
const DIRECTION_WEIGHTS = [0.091556, 0.073961, 0.070391];
const DIRECTIONS = range(27)
  .slice(14)
  .map((i) => [(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1]);

export interface StackSize {
  width: number;
  height: number;
  slices: number;
}

interface StackAnalysis {
  pores: Pores;
  shapes: Shapes;
  /** The part's voxels in each slice, with its pores. */
  partVoxels: number[];
  /** Points on the part's outer surface, in mm. */
  surfaceMm: Float32Array;
}

export async function analyseStack(
  dark: Runs,
  size: StackSize,
  voxelMm: number,
  smallestVoxels: number,
  parallel: Parallel,
): Promise<StackAnalysis> {
  const { width, height, slices } = size;
  const pitch = height + 1;
  const voids = findComponents(dark, 8, pitch);
  const reaches = new Uint8Array(voids.areas.length);
  const [SIDE, FIRST, LAST] = [1, 2, 4];
  for (let i = 0; i < dark.length; i += 3) {
    const y = dark[i] % pitch;
    const atSide = y === 0 || y === height - 1 || dark[i + 1] === 0 || dark[i + 2] === width;
    reaches[voids.labels[i / 3]] |=
      (atSide ? SIDE : 0) | (dark[i] < pitch ? FIRST : 0) | (dark[i] >= (slices - 1) * pitch ? LAST : 0);
  }
  const metalVoxels = width * height * slices - areaOf(dark);
  const isAir = (voxels: number, label: number): boolean =>
    (reaches[label] & SIDE) > 0 ||
    (reaches[label] > 0 && voxels > LARGEST_CUT_PORE * metalVoxels) ||
    (reaches[label] === FIRST + LAST && slices >= 50);

  const whole = new RunWriter(3 * height * slices);
  for (let row = 0; row < slices * pitch; row++) if (row % pitch < height) whole.add(row, 0, width);
  const pieces = findComponents(subtract(whole.finish(), keepRegions(voids, isAir)), 4, pitch);
  const smallestPiece = 0.05 * largestArea(pieces);
  const part = keepRegions(pieces, (voxels) => voxels >= smallestPiece);
  if (part.length === 0) throw new InputError('No part was found in the slices. Metal must be brighter than air.');

  const inPart = new Uint8Array(voids.areas.length);
  const isPore = (voxels: number, label: number): boolean => voxels >= smallestVoxels && !isAir(voxels, label);
  for (let run = 0, next = 0; run < voids.labels.length; run++) {
    if (voids.labels[run] === next)
      inPart[next] = Number(isPore(voids.areas[next], next++) && contains(part, dark[3 * run + 1], dark[3 * run]));
  }
  const shapes = splitRegions(voids, (_, label) => inPart[label] === 1);
  const surface = surfacePoints(part, pitch, voxelMm);
  const pores = measurePores(shapes, size, voxelMm);
  return {
    pores: { ...pores, depthMm: await depths(pores.centresMm, surface, size, voxelMm, parallel) },
    shapes,
    partVoxels: range(slices).map((z) => areaOf(rowsOf(part, z * pitch, (z + 1) * pitch))),
    surfaceMm: surface.data,
  };
}

function measurePores(
  shapes: Shapes,
  { height, slices }: StackSize,
  voxelMm: number,
): Pores & { centresMm: Float64Array } {
  const count = shapeCount(shapes);
  const pitch = height + 1;
  const [volumeMm3, surfaceMm2, faceSurfaceMm2] = range(3).map(() => new Float64Array(count));
  const [centresMm, extentsMm] = range(2).map(() => new Float64Array(3 * count));
  const isCut = new Uint8Array(count);
  for (let pore = 0; pore < count; pore++) {
    const shape = shapeAt(shapes, pore);
    const voxels = areaOf(shape);
    let [left, right, top, bottom] = [Infinity, 0, Infinity, 0];
    for (let i = 0; i < shape.length; i += 3) {
      const y = shape[i] % pitch;
      const share = ((shape[i + 2] - shape[i + 1]) * voxelMm) / voxels;
      centresMm[3 * pore] += (share * (shape[i + 1] + shape[i + 2])) / 2;
      centresMm[3 * pore + 1] += share * (y + 0.5);
      centresMm[3 * pore + 2] += share * ((shape[i] - y) / pitch + 0.5);
      left = Math.min(left, shape[i + 1]);
      right = Math.max(right, shape[i + 2]);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y + 1);
    }
    const [first, last] = [Math.floor(shape[0] / pitch), Math.floor(shape[shape.length - 3] / pitch)];
    extentsMm.set([(right - left) * voxelMm, (bottom - top) * voxelMm, (last - first + 1) * voxelMm], 3 * pore);
    isCut[pore] = Number(first === 0 || last === slices - 1);
    volumeMm3[pore] = voxels * voxelMm ** 3;
    // Crofton's formula: the area follows from how many lines in each of 13 directions enter the pore.
    for (const [x, y, z] of DIRECTIONS) {
      const order = x * x + y * y + z * z;
      const chordsMm2 = (voxels - selfOverlap(shape, x, y + z * pitch)) * voxelMm ** 2;
      surfaceMm2[pore] += (4 * DIRECTION_WEIGHTS[order - 1] * chordsMm2) / Math.sqrt(order);
      if (order === 1) faceSurfaceMm2[pore] += 2 * chordsMm2;
    }
  }
  return {
    volumeMm3,
    centresMm,
    surfaceMm2,
    faceSurfaceMm2,
    extentsMm,
    isCut,
    sphericity: volumeMm3.map((volume, pore) => sphericityOf(volume, surfaceMm2[pore])),
  };
}

/** The centres of a random share of the part's outermost voxels. */
function surfacePoints(part: Runs, pitch: number, voxelMm: number): Matrix {
  const inner = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [0, pitch],
    [0, -pitch],
  ].reduce((kept, [x, y]) => intersect(kept, translate(part, x, y)), part);
  const skin = subtract(part, inner);
  const step = Math.max(1, areaOf(skin) / MOST_SURFACE_POINTS);
  const random = seededRandom(1);
  const points: number[] = [];
  for (let i = 0, skipped = 0; i < skin.length; i += 3) {
    let x = skin[i + 1] + skipped;
    for (; x < skin[i + 2]; x += 1 + Math.round(2 * (step - 1) * random()))
      points.push(x + 0.5, (skin[i] % pitch) + 0.5, Math.floor(skin[i] / pitch) + 0.5);
    skipped = x - skin[i + 2];
  }
  const matrix = newMatrix(points.length / 3, 3);
  points.forEach((value, i) => (matrix.data[i] = value * voxelMm));
  return matrix;
}

/** From each centre to the surface. Where the scan merely ends, there is no surface. */
async function depths(
  centresMm: Float64Array,
  surface: Matrix,
  { width, height, slices }: StackSize,
  voxelMm: number,
  parallel: Parallel,
): Promise<Float64Array> {
  const ends = [width, height, slices].map((extent) => (extent - 1) * voxelMm);
  const isReal = (point: number): boolean =>
    ends.every((end, axis) => surface.data[3 * point + axis] > voxelMm && surface.data[3 * point + axis] < end);
  const data = surface.data.filter((_, i) => isReal(Math.floor(i / 3)));
  if (data.length === 0) return new Float64Array(centresMm.length / 3).fill(NaN);
  const centres = { rows: centresMm.length / 3, columns: 3, data: Float32Array.from(centresMm) };
  const { squaredDistances } = await findNeighbours(
    buildIndex({ rows: data.length / 3, columns: 3, data }),
    centres,
    1,
    parallel,
  );
  return Float64Array.from(squaredDistances, (squared) => Math.sqrt(squared) + voxelMm / 2);
}
