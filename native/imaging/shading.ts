import { histogramQuantile, median } from '../statistics/summary';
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
}

export function estimateIllumination(image: GreyImage, box: Box): Illumination {
  const cellPx = Math.max(SMALLEST_CELL_PX, Math.max(boxWidth(box), boxHeight(box)) / MOST_CELLS_ACROSS);
  const grid = { columns: Math.ceil(boxWidth(box) / cellPx), rows: Math.ceil(boxHeight(box) / cellPx) };
  const { greys, steps } = sampleCells(image, box, grid);

  const regions = smoothRegions(greys, grid);
  const seed = chooseMetal(regions, greys, grid);
  const firstGuess = spread(seed, greys, grid);
  // Other pieces of the specimen: struts of a lattice, or several sections in one mount.
  const alike = regions.filter(
    (cells) => Math.abs(Math.log(median(cells.map((cell) => greys[cell] / firstGuess[cell])))) < 0.16,
  );
  const metal = [...new Set([...seed, ...alike.flat()])];
  const levels = spread(metal, greys, grid);

  const isMetal = new Set(metal);
  const surround = greys.flatMap((grey, cell) =>
    onRim(cell, grid) && !isMetal.has(cell) ? [grey / levels[cell]] : [],
  );
  return {
    shading: { box, ...grid, levels },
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
  for (let cell = 0; cell < columns * rows; cell++) {
    const firstX = (cell % columns) * SAMPLES_ACROSS_CELL + 0.5;
    const firstY = Math.floor(cell / columns) * SAMPLES_ACROSS_CELL + 0.5;
    for (let j = 0; j < SAMPLES_ACROSS_CELL; j++) {
      const line = (box.top + Math.floor((firstY + j) * pitchY)) * width + box.left;
      for (let i = 0; i < SAMPLES_ACROSS_CELL; i++) {
        const at = line + Math.floor((firstX + i) * pitchX);
        greyCounts[data[at]]++;
        stepCounts[Math.abs(data[at] - data[at + 1])]++;
      }
    }
    greys.push(Math.max(1, histogramQuantile(greyCounts, 0.5, Math.floor(0.7 * histogramQuantile(greyCounts, 0.85)))));
    steps.push(histogramQuantile(stepCounts, 0.5));
    greyCounts.fill(0);
    stepCounts.fill(0);
  }
  return { greys, steps };
}

function neighboursOf(cell: number, { columns, rows }: Grid): number[] {
  const x = cell % columns;
  const found = [];
  if (x > 0) found.push(cell - 1);
  if (x < columns - 1) found.push(cell + 1);
  if (cell >= columns) found.push(cell - columns);
  if (cell < columns * (rows - 1)) found.push(cell + columns);
  return found;
}

function onRim(cell: number, grid: Grid): boolean {
  return neighboursOf(cell, grid).length < 4;
}

function smoothRegions(greys: number[], grid: Grid): number[][] {
  const seen = new Set<number>();
  return greys.flatMap((_, first) => {
    if (seen.has(first)) return [];
    seen.add(first);
    const cells = [first];
    for (const cell of cells) {
      for (const next of neighboursOf(cell, grid)) {
        if (seen.has(next) || Math.min(greys[cell], greys[next]) < SMOOTH_RATIO * Math.max(greys[cell], greys[next]))
          continue;
        seen.add(next);
        cells.push(next);
      }
    }
    return [cells];
  });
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
function spread(metal: number[], greys: number[], grid: Grid): number[] {
  const known = new Set(metal);
  const levels = greys.map(() => NaN);
  for (const cell of metal) {
    const around = [cell, ...neighboursOf(cell, grid).filter((next) => known.has(next))];
    levels[cell] = upperMedian(around.map((next) => greys[next]));
  }
  for (let ring = metal; ring.length > 0;) {
    ring = [...new Set(ring.flatMap((cell) => neighboursOf(cell, grid)))].filter((cell) => !known.has(cell));
    for (const cell of ring) {
      const around = neighboursOf(cell, grid).filter((next) => known.has(next));
      levels[cell] = around.reduce((total, next) => total + levels[next], 0) / around.length;
    }
    for (const cell of ring) known.add(cell);
  }
  return levels;
}

function upperMedian(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}
