import { histogramQuantile, mean, median, range } from '../statistics/summary';
import { boxHeight, boxWidth, type Box, type GreyImage } from './image';
import { BLOCK_PX } from './passes';
import { levelAt, type Shading } from './shading-grid';

const MOST_CELLS_ACROSS = 32;
const MOST_LEVELS_ACROSS = 80;
const SMALLEST_CELL_PX = 12;
const SAMPLES_ACROSS_CELL = 14;
/** Shading changes the grey by less than this factor from one cell to the next; an edge of the metal, by more. */
const SMOOTH_RATIO = 0.86;
export const SATURATED_GREY = 250;

export interface Illumination {
  shading: Shading;
  metalGrey: number;
  /** The grey of what surrounds the metal, as a share of the metal's; null where metal fills the image. */
  surroundShare: number | null;
  /** The standard deviation from pixel to pixel, as a share of the metal's grey. */
  noiseShare: number;
}

interface Grid {
  columns: number;
  rows: number;
  /** For each cell, those beside, above and below it. */
  neighbours: number[][];
}

export function estimateIllumination(image: GreyImage, box: Box): Illumination {
  const cellPx = Math.max(SMALLEST_CELL_PX, Math.max(boxWidth(box), boxHeight(box)) / MOST_CELLS_ACROSS);
  const grid = newGrid(Math.ceil(boxWidth(box) / cellPx), Math.ceil(boxHeight(box) / cellPx));
  const { greys, steps } = sampleCells(image, box, grid);

  const regions = smoothRegions(greys, grid);
  const seed = chooseMetal(regions, greys, grid);
  const firstGuess = spread(seed, greys, grid);
  // Other pieces of the specimen: struts of a lattice, or several sections in one mount.
  const alike = regions.filter(
    (cells) => Math.abs(Math.log(median(cells.map((cell) => greys[cell] / firstGuess[cell])))) < 0.16,
  );
  const metal = seed.concat(...alike.filter((cells) => cells !== seed));
  const levels = metal.length === seed.length ? firstGuess : spread(metal, greys, grid);

  const surround = regions
    .filter((cells) => cells !== seed && !alike.includes(cells))
    .flatMap((cells) => cells.filter((cell) => onRim(cell, grid)).map((cell) => greys[cell] / levels[cell]));
  return {
    shading: { box, columns: grid.columns, rows: grid.rows, levels },
    metalGrey: median(metal.map((cell) => greys[cell])),
    surroundShare: surround.length >= 3 ? median(surround) : null,
    // The median absolute difference of two normal values is 0.954 σ.
    noiseShare: median(metal.map((cell) => steps[cell] / levels[cell])) / 0.954,
  };
}

/** The metal's grey for each block of the whole image. In a large image, neighbouring blocks share one value. */
export function blockLevels(shading: Shading, image: GreyImage): Float32Array {
  const blocksX = Math.ceil(image.width / BLOCK_PX);
  const blocksY = Math.ceil(image.height / BLOCK_PX);
  const step = Math.ceil(Math.max(blocksX, blocksY) / MOST_LEVELS_ACROSS);
  const result = new Float32Array(blocksX * blocksY);
  for (let y = 0; y < blocksY; y++) {
    const line = result.subarray(y * blocksX, (y + 1) * blocksX);
    if (y % step !== 0) line.set(result.subarray((y - 1) * blocksX, y * blocksX));
    else
      for (let x = 0; x < blocksX; x += step)
        line.fill(levelAt(shading, (x + step / 2) * BLOCK_PX, (y + step / 2) * BLOCK_PX), x, x + step);
  }
  return result;
}

/** Each cell's brightest material (the median of its upper values), and its median step between neighbours. */
function sampleCells(
  { data, width }: GreyImage,
  box: Box,
  { columns, rows }: Grid,
): { greys: number[]; steps: number[] } {
  const greys: number[] = [];
  const steps: number[] = [];
  const greyCounts = new Uint32Array(256);
  const stepCounts = new Uint32Array(256);
  const pitchX = (boxWidth(box) - 1) / (columns * SAMPLES_ACROSS_CELL);
  const pitchY = boxHeight(box) / (rows * SAMPLES_ACROSS_CELL);
  const across = new Int32Array(columns * SAMPLES_ACROSS_CELL).map((_, i) => box.left + Math.floor((i + 0.5) * pitchX));
  const lines = new Int32Array(rows * SAMPLES_ACROSS_CELL).map(
    (_, j) => (box.top + Math.floor((j + 0.5) * pitchY)) * width,
  );
  for (let cell = 0; cell < columns * rows; cell++) {
    const firstX = ((cell % columns) * SAMPLES_ACROSS_CELL) | 0;
    const firstY = (Math.floor(cell / columns) * SAMPLES_ACROSS_CELL) | 0;
    for (let j = firstY; j < firstY + SAMPLES_ACROSS_CELL; j++) {
      const line = lines[j];
      for (let i = firstX; i < firstX + SAMPLES_ACROSS_CELL; i++) {
        const grey = data[line + across[i]];
        const step = grey - data[line + across[i] + 1];
        greyCounts[grey]++;
        // The absolute value without a branch, which noise would make unpredictable.
        stepCounts[(step ^ (step >> 31)) - (step >> 31)]++;
      }
    }
    const bright = histogramQuantile(greyCounts, 0.85, 0, SAMPLES_ACROSS_CELL ** 2);
    greys.push(Math.max(1, histogramQuantile(greyCounts, 0.5, Math.floor(0.7 * bright))));
    steps.push(histogramQuantile(stepCounts, 0.5, 0, SAMPLES_ACROSS_CELL ** 2));
    greyCounts.fill(0);
    stepCounts.fill(0);
  }
  return { greys, steps };
}

function newGrid(columns: number, rows: number): Grid {
  const neighbours = range(columns * rows).map((cell) => {
    const found = [];
    if (cell % columns > 0) found.push(cell - 1);
    if (cell % columns < columns - 1) found.push(cell + 1);
    if (cell >= columns) found.push(cell - columns);
    if (cell < columns * (rows - 1)) found.push(cell + columns);
    return found;
  });
  return { columns, rows, neighbours };
}

function onRim(cell: number, { neighbours }: Grid): boolean {
  return neighbours[cell].length < 4;
}

function smoothRegions(greys: number[], { neighbours }: Grid): number[][] {
  const seen = new Uint8Array(greys.length);
  const regions: number[][] = [];
  for (let first = 0; first < greys.length; first++) {
    if (seen[first]) continue;
    seen[first] = 1;
    const cells = [first];
    for (const cell of cells) {
      for (const next of neighbours[cell]) {
        if (seen[next] || Math.min(greys[cell], greys[next]) < SMOOTH_RATIO * Math.max(greys[cell], greys[next]))
          continue;
        seen[next] = 1;
        cells.push(next);
      }
    }
    regions.push(cells);
  }
  return regions;
}

/** Polished metal is the brightest sizeable region, unless that is a white label or a white surround. */
function chooseMetal(regions: number[][], greys: number[], grid: Grid): number[] {
  const described = regions.map((cells) => ({
    cells,
    grey: median(cells.map((cell) => greys[cell])),
    share: cells.length / greys.length,
    rimCells: cells.filter((cell) => onRim(cell, grid)).length,
  }));
  const largest = described.reduce((a, b) => (b.share > a.share ? b : a));
  const candidates = described
    .filter(({ cells, grey, share }) => {
      const smallSectionInResin = cells.length >= 4 && largest.grey < 70 && grey > 2 * largest.grey;
      return (
        cells === largest.cells || share >= 0.1 || (grey < SATURATED_GREY && (share >= 0.05 || smallSectionInResin))
      );
    })
    .sort((a, b) => b.grey - a.grey);
  const [brightest, next = brightest] = candidates;
  const whiteSurround = brightest.grey >= SATURATED_GREY && next.grey >= 90 && brightest.rimCells > 3 * next.rimCells;
  return (whiteSurround ? next : brightest).cells;
}

/** Smooths the metal's cells, then carries their greys outward ring by ring. */
function spread(metal: number[], greys: number[], { neighbours }: Grid): number[] {
  const known = new Uint8Array(greys.length);
  const levels = greys.map(() => NaN);
  const knownAround = (cell: number): number[] => neighbours[cell].filter((next) => known[next]);
  for (const cell of metal) known[cell] = 1;
  for (const cell of metal) levels[cell] = upperMedian([cell, ...knownAround(cell)].map((next) => greys[next]));
  for (let unknown = range(greys.length); (unknown = unknown.filter((cell) => !known[cell])).length > 0;) {
    const ring = unknown.filter((cell) => knownAround(cell).length > 0);
    for (const cell of ring) levels[cell] = mean(knownAround(cell).map((next) => levels[next]));
    for (const cell of ring) known[cell] = 1;
  }
  return levels;
}

/** Of a handful of values, for which counting beats sorting. */
function upperMedian(values: number[]): number {
  let found = Infinity;
  for (const value of values) {
    let notAbove = 0;
    for (const other of values) if (other <= value) notAbove++;
    if (notAbove > values.length >> 1 && value < found) found = value;
  }
  return found;
}
