// Each job beside its Python peer. Ours is the whole process; the peer's time leaves out its imports.
import { join } from 'node:path';
import type { AnalysedFiles } from '../main/features/micrographs/analyse-files';
import { mean } from '../native/statistics/summary';
import { figure } from '../native/wording';
import { cropFolders, largeStack, layerFolder, sections, voxelTables } from './inputs';
import { medianOf, peer, porelens, WORK_DIR } from './measure';

interface Race {
  input: () => Promise<string>;
  command: (folder: string) => string[];
  /** The figure that both sides must agree on, and by what share they may differ. */
  figureOf: (output: never) => number;
  tolerance: number;
  peers: string[];
  runs?: number;
}

const FIELD = { resinGrey: null, vignette: 0.1, porosityPercent: 2 };
const MOSAIC = { ...FIELD, width: 10_000, height: 10_000, porosityPercent: 1 };

const analysing = (input: Race['input'], peers = ['micrographs']): Race => ({
  input,
  command: (folder) => ['analyse', folder, '--um-per-px', '0.55'],
  figureOf: ({ micrographs }: AnalysedFiles) => mean(micrographs.map(({ porosityPercent }) => porosityPercent ?? NaN)),
  tolerance: 0.05,
  peers,
});

const accuracy = ({ test }: { test: { accuracy: number } }): number => 100 * test.accuracy;
const learning = (options: string[], peers: string[]): Race => ({
  input: () => voxelTables(),
  command: (folder) => [
    'train',
    join(folder, 'train.csv'),
    '--test',
    join(folder, 'test.csv'),
    '--folds',
    '0',
    '--learner',
    ...options,
  ],
  figureOf: accuracy,
  tolerance: 0.02,
  peers,
});

export const RACES: Record<string, Race> = {
  jpegs: analysing(() => sections('jpegs', 8, 2, 'jpeg', MOSAIC), ['micrographs', 'micrographs_in_processes']),
  'small-images': analysing(() => sections('small', 500, 10, 'jpeg', { ...FIELD, width: 2592, height: 1944 })),
  'png-mosaics': analysing(() => sections('pngs', 4, 1, 'png', MOSAIC)),
  'tiff-mosaics': analysing(() => sections('tiffs', 4, 1, 'tiff', MOSAIC)),
  crops: {
    input: cropFolders,
    command: (folder) => [
      'train',
      join(folder, 'train'),
      '--test',
      join(folder, 'test'),
      '--inputs',
      'pixels-pca',
      '--folds',
      '0',
    ],
    figureOf: accuracy,
    tolerance: 0.02,
    peers: ['crops'],
  },
  trees: learning(['bagged-trees'], ['bagged_trees', 'lightgbm_forest']),
  knn: learning(['knn'], ['knn']),
  network: learning(['network', '--iterations', '200'], ['network']),
  voxelise: {
    input: () => layerFolder('layers', 20e6),
    command: (folder) => [
      'voxelise',
      folder,
      '--layer-um',
      '60',
      '--voxel-mm',
      '1',
      '--out',
      join(WORK_DIR, 'voxels.csv'),
    ],
    figureOf: ({ voxels }: { voxels: number }) => voxels,
    tolerance: 0.001,
    peers: ['voxelise'],
  },
  stack: {
    input: largeStack,
    command: (folder) => ['pores', folder],
    figureOf: ({ totalVolumeMm3 }: { totalVolumeMm3: number }) => totalVolumeMm3,
    tolerance: 0.05,
    peers: ['stack'],
  },
};

export async function race({ input, command, figureOf, tolerance, peers, runs = 1 }: Race): Promise<string[]> {
  const folder = await input();
  const ours = await medianOf(runs, () => porelens(...command(folder), '--json'));
  const ourFigure = figureOf(JSON.parse(ours.output) as never);
  const lines = [];
  for (const name of peers) {
    const theirs = await medianOf(runs, () => peer(name, folder));
    const agrees = Math.abs(ourFigure / theirs.figure - 1) <= tolerance;
    if (!agrees) process.exitCode = 1;
    const side = ({ seconds, peakMb }: { seconds: number; peakMb: number }): string =>
      `${figure(seconds)} s, ${Math.round(peakMb)} MB`;
    lines.push(
      `${figure(theirs.seconds / ours.seconds, 2)}× ${name}: ${side(ours)} against ${side(theirs)}; results ${figure(ourFigure, 4)} and ${figure(theirs.figure, 4)}${agrees ? '' : ' DISAGREE'}`,
    );
  }
  return lines;
}
