// Each job at its usual size and at ten times that. Neither time nor memory should grow by much more than ten.
import { join } from 'node:path';
import sharp from 'sharp';
import { mix } from '../native/statistics/random';
import { figure } from '../native/wording';
import { largePoreTable, layerFolder, made, MOSAIC, sections, voxelTables } from './inputs';
import { described, porelens, WORK_DIR } from './measure';

/** A square of noisy metal with `megapixels`, dark where `isPore`. */
async function drawn(
  name: string,
  megapixels: number,
  isPore: (x: number, y: number, side: number) => boolean,
): Promise<string[]> {
  const folder = await made(`${name}-${megapixels}`, async (into) => {
    const side = Math.round(1000 * Math.sqrt(megapixels));
    const pixels = new Uint8Array(side * side).map(
      (_, i) => (isPore(i % side, Math.floor(i / side), side) ? 30 : 190) + (mix(i) & 7),
    );
    await sharp(pixels, { raw: { width: side, height: side, channels: 1 } })
      .toColourspace('b-w')
      .tiff({ compression: 'none' })
      .toFile(join(into, '0.tif'));
  });
  return ['analyse', folder, '--um-per-px', '0.55'];
}

/** A winding band that stops just short of the image's sides. */
function isInBand(x: number, y: number, side: number): boolean {
  return (
    Math.abs(x - side / 2) < 0.48 * side && Math.abs(y - 0.9 * x - 0.05 * side - 20 * Math.sin(x / 30)) < 0.004 * side
  );
}

async function training(learner: string, rows: number, alike = false): Promise<string[]> {
  const folder = await voxelTables(rows, { alike });
  return ['train', join(folder, 'train.csv'), '--test', join(folder, 'test.csv'), '--folds', '0', '--learner', learner];
}

const JOBS: Record<string, (times: number) => Promise<string[]>> = {
  '50,000 specks': (times) => drawn('specks', 20 * times, (x, y) => (x + 10) % 20 < 5 && (y + 10) % 20 < 4),
  'One pore across 20 MP': (times) => drawn('band', 20 * times, isInBand),
  'A mosaic of 90 MP': async (times) => {
    const side = Math.round(Math.sqrt(90e6 * times));
    return [
      'analyse',
      await sections(`mosaic-${side}`, 1, 1, 'jpeg', { ...MOSAIC, width: side, height: side }),
      '--um-per-px',
      '0.55',
    ];
  },
  'Neighbours among 400,000 rows': (times) => training('knn', 400_000 * times),
  'The same, 99% identical': (times) => training('knn', 400_000 * times, true),
  'Bagged trees on 400,000 rows': (times) => training('bagged-trees', 400_000 * times),
  'A table of 100,000 pores': async (times) => ['pores', await largePoreTable(100_000 * times)],
  'Voxelising 20 million points': async (times) => [
    ...['voxelise', await layerFolder(`layers-${times}`, 20e6 * times)],
    ...['--layer-um', '60', '--voxel-mm', '1', '--out', join(WORK_DIR, 'voxels.csv')],
  ],
};

export async function growth(): Promise<string[]> {
  const lines = [];
  for (const [title, command] of Object.entries(JOBS)) {
    const [usual, large] = [await porelens(...(await command(1))), await porelens(...(await command(10)))];
    lines.push(
      `${title}: ${described(usual)}; at ten times, ${described(large)}: ${figure(large.seconds / usual.seconds, 2)} and ${figure(large.peakMb / usual.peakMb, 2)} times`,
    );
  }
  return lines;
}
