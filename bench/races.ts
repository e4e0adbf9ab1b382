// Each job beside its Python peer. Ours is the whole process; the peer's time leaves out its imports.
import { join } from 'node:path';
import type { AnalysedFiles } from '../main/features/micrographs/analyse-files';
import { mean } from '../native/statistics/summary';
import { figure } from '../native/wording';
import { cropFolders, FIELD, largeStack, layerFolder, MOSAIC, sections, voxelTables } from './inputs';
import { described, medianRun, peer, porelens, WORK_DIR, type PeerRun } from './measure';

interface Race {
  input: () => Promise<string>;
  command: (folder: string) => string[];
  /** The figure that both sides must agree on, and by what share they may differ. */
  figureOf: (output: never) => number;
  tolerance: number;
  peers: string[];
}

const TURNS = 3;

const analysing = (input: Race['input'], peers = ['micrographs']): Race => ({
  input,
  command: (folder) => ['analyse', folder, '--um-per-px', '0.55'],
  figureOf: ({ micrographs }: AnalysedFiles) => mean(micrographs.map(({ porosityPercent }) => porosityPercent ?? NaN)),
  tolerance: 0.05,
  peers,
});

const accuracy = ({ test }: { test: { accuracy: number } }): number => 100 * test.accuracy;
const learning = (options: string[], peers: string[], input = (): Promise<string> => voxelTables()): Race => ({
  input,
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
  smote: learning(['knn', '--balance', 'smote'], ['smote'], () => voxelTables(400_000, { rare: true })),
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

export async function race({ input, command, figureOf, tolerance, peers }: Race): Promise<string[]> {
  const folder = await input();
  const ourRuns = [];
  const peerRuns = peers.map((): PeerRun[] => []);
  for (let turn = 0; turn < TURNS; turn++) {
    ourRuns.push(await porelens(...command(folder), '--json'));
    for (const [i, name] of peers.entries()) peerRuns[i].push(await peer(name, folder));
  }
  const ours = medianRun(ourRuns);
  const ourFigure = figureOf(JSON.parse(ours.output) as never);
  return peerRuns.map(medianRun).map((theirs, i) => {
    const agrees = Math.abs(ourFigure / theirs.figure - 1) <= tolerance;
    if (!agrees) process.exitCode = 1;
    return `${figure(theirs.seconds / ours.seconds, 2)}× ${peers[i]}: ${described(ours)} against ${described(theirs)}; results ${figure(ourFigure, 4)} and ${figure(theirs.figure, 4)}${agrees ? '' : ' DISAGREE'}`;
  });
}
