import { InputError } from '../input-error';
import { CHANNELS, NM_PER_MM, type Extent, type Points } from './points';

const MOST_CELLS = 1e8;
/** A voxel's record: its centre in nm, the pore it is centred on or -1, its count of points, then four sums a channel. */
const FIELD = { x: 0, y: 1, z: 2, pore: 3, count: 4, sums: 5 };
const RECORD = FIELD.sums + 4 * CHANNELS;

interface Grid {
  /** The lowest corner is the grid's origin. */
  extent: Extent;
  bottomNm: number;
  sizeNm: number;
}

/** One entry for each voxel that holds a point. Triples are x, y, z; statistics come `CHANNELS` to a voxel. */
export interface Voxels {
  sizeMm: number;
  isDefectCentric: boolean;
  centresMm: Float64Array;
  /** The pore that a defect-centric voxel is centred on, or -1 for a voxel of the grid. */
  centredOn: Int32Array;
  points: Uint32Array;
  means: Float64Array;
  deviations: Float32Array;
  ranges: Float32Array;
}

/** Gathers the layers of one part, from the bottom up, into voxels. Only the current slab of the grid is dense. */
export class Voxeliser {
  private records = new Float64Array(1024 * RECORD);
  private count = 0;
  private readonly columns: number;
  private readonly slab: Int32Array;
  private slabIndex = NaN;
  private readonly centred: Int32Array;

  /** With `poresNm`, each pore first gets a voxel centred on it, and the grid takes the points that remain. */
  constructor(
    private readonly grid: Grid,
    private readonly poresNm: Float64Array = new Float64Array(),
  ) {
    const [left, front, right, back] = grid.extent;
    this.columns = Math.floor((right - left) / grid.sizeNm) + 1;
    const cells = this.columns * (Math.floor((back - front) / grid.sizeNm) + 1);
    if (cells > MOST_CELLS)
      throw new InputError('The voxels are too small for a plate of this size. Choose larger ones.');
    this.slab = new Int32Array(cells);
    this.centred = new Int32Array(poresNm.length / 3).fill(-1);
  }

  addLayer(zNm: number, { places, values }: Points): void {
    const {
      extent: [left, front],
      bottomNm,
      sizeNm,
    } = this.grid;
    const slabIndex = Math.floor((zNm - bottomNm) / sizeNm);
    if (slabIndex !== this.slabIndex) this.slab.fill(-1);
    this.slabIndex = slabIndex;
    const near = this.poresByCell(zNm);
    for (let i = 0; i < places.length / 2; i++) {
      const column = Math.floor((places[2 * i] - left) / sizeNm);
      const row = Math.floor((places[2 * i + 1] - front) / sizeNm);
      const cell = row * this.columns + column;
      if (near.size > 0 && this.addToPores(near.get(cell), places[2 * i], places[2 * i + 1], values, i)) continue;
      if (this.slab[cell] < 0)
        this.slab[cell] = this.open(
          left + (column + 0.5) * sizeNm,
          front + (row + 0.5) * sizeNm,
          bottomNm + (slabIndex + 0.5) * sizeNm,
          -1,
        );
      this.add(this.slab[cell], values, i);
    }
  }

  finish(): Voxels {
    const { records, count } = this;
    const field = (voxel: number, offset: number): number => records[voxel * RECORD + offset];
    const perChannel = <Values extends Float32Array | Float64Array>(
      values: Values,
      of: (at: number, points: number) => number,
    ): Values => {
      for (let i = 0; i < values.length; i++)
        values[i] = of(
          Math.floor(i / CHANNELS) * RECORD + FIELD.sums + 4 * (i % CHANNELS),
          field(Math.floor(i / CHANNELS), FIELD.count),
        );
      return values;
    };
    return {
      sizeMm: this.grid.sizeNm / NM_PER_MM,
      isDefectCentric: this.centred.length > 0,
      centresMm: new Float64Array(3 * count).map((_, i) => field(Math.floor(i / 3), i % 3) / NM_PER_MM),
      centredOn: new Int32Array(count).map((_, voxel) => field(voxel, FIELD.pore)),
      points: new Uint32Array(count).map((_, voxel) => field(voxel, FIELD.count)),
      means: perChannel(new Float64Array(CHANNELS * count), (at, points) => records[at] / points),
      deviations: perChannel(new Float32Array(CHANNELS * count), (at, points) =>
        Math.sqrt(Math.max(0, records[at + 1] / points - (records[at] / points) ** 2)),
      ),
      ranges: perChannel(new Float32Array(CHANNELS * count), (at) => records[at + 3] - records[at + 2]),
    };
  }

  /** The pores whose voxels reach this layer, under each cell of the grid that they overlap. */
  private poresByCell(zNm: number): Map<number, number[]> {
    const {
      extent: [left, front],
      sizeNm,
    } = this.grid;
    const near = new Map<number, number[]>();
    for (let pore = 0; pore < this.centred.length; pore++) {
      if (!isWithin(zNm, this.poresNm[3 * pore + 2], sizeNm)) continue;
      const [column, row] = [this.poresNm[3 * pore] - left, this.poresNm[3 * pore + 1] - front].map((place) =>
        Math.floor(place / sizeNm - 0.5),
      );
      for (const cell of new Set(
        [0, 1, this.columns, this.columns + 1].map((step) => row * this.columns + column + step),
      ))
        near.set(cell, [...(near.get(cell) ?? []), pore]);
    }
    return near;
  }

  private addToPores(pores: number[] | undefined, x: number, y: number, values: Float32Array, point: number): boolean {
    let isTaken = false;
    for (const pore of pores ?? []) {
      const at = 3 * pore;
      if (!isWithin(x, this.poresNm[at], this.grid.sizeNm) || !isWithin(y, this.poresNm[at + 1], this.grid.sizeNm))
        continue;
      if (this.centred[pore] < 0)
        this.centred[pore] = this.open(this.poresNm[at], this.poresNm[at + 1], this.poresNm[at + 2], pore);
      this.add(this.centred[pore], values, point);
      isTaken = true;
    }
    return isTaken;
  }

  private open(x: number, y: number, z: number, pore: number): number {
    const at = this.count * RECORD;
    if (at === this.records.length) {
      const larger = new Float64Array(2 * at);
      larger.set(this.records);
      this.records = larger;
    }
    this.records.set([x, y, z, pore], at);
    for (let sums = at + FIELD.sums; sums < at + RECORD; sums += 4) {
      this.records[sums + 2] = Infinity;
      this.records[sums + 3] = -Infinity;
    }
    return this.count++;
  }

  private add(voxel: number, values: Float32Array, point: number): void {
    const { records } = this;
    records[voxel * RECORD + FIELD.count]++;
    for (let channel = 0, at = voxel * RECORD + FIELD.sums; channel < CHANNELS; channel++, at += 4) {
      const value = values[CHANNELS * point + channel];
      records[at] += value;
      records[at + 1] += value * value;
      if (value < records[at + 2]) records[at + 2] = value;
      if (value > records[at + 3]) records[at + 3] = value;
    }
  }
}

/** A place on a face belongs to the upper voxel. */
export function isWithin(place: number, centre: number, size: number): boolean {
  return 2 * (place - centre) >= -size && 2 * (place - centre) < size;
}
