import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { scatterPores, stackSimulator, type StackSettings } from '../../native/simulation/stack';
import { normal, seededRandom } from '../../native/statistics/random';
import { range } from '../../native/statistics/summary';
import { writeCsv } from '../formats/table-export';

export async function writeStack(folder: string, settings: StackSettings, voxelUm: number): Promise<void> {
  await mkdir(folder, { recursive: true });
  const sliceAt = stackSimulator(settings);
  for (const z of range(settings.slices)) {
    await sharp(sliceAt(z), { raw: { width: settings.side, height: settings.side, channels: 1 } })
      .pipelineColourspace('grey16')
      .toColourspace('grey16')
      .tiff({ compression: 'none' })
      .toFile(join(folder, `slice_${z}.tif`));
  }
  await writeFile(join(folder, 'scan.pca'), `[Geometry]\nVoxelSizeX=${voxelUm / 1000}\n`);
}

/** Simulated pores in a pillar 5 mm wide and 10 mm high, with voxel-face surfaces. */
export function writePoreTable(path: string, count: number, keyholeShare: number, seed: number): Promise<void> {
  const random = seededRandom(seed);
  const rows = range(count).map(() => {
    const isKeyhole = random() < keyholeShare;
    const volume = (Math.PI / 6) * ((isKeyhole ? 0.075 : 0.095) * Math.exp(0.35 * normal(random))) ** 3;
    const sphericity = isKeyhole ? 0.655 + 0.015 * normal(random) : Math.min(0.6, 0.47 + 0.05 * normal(random));
    const [reach, angle] = [2.4 * Math.sqrt(random()), 2 * Math.PI * random()];
    return [
      reach * Math.cos(angle),
      reach * Math.sin(angle),
      10 * random(),
      volume,
      Math.cbrt(36 * Math.PI * volume ** 2) / sphericity,
    ];
  });
  return writeCsv(path, {
    headers: ['Center x [mm]', 'Center y [mm]', 'Center z [mm]', 'Volume [mm³]', 'Surface [mm²]'],
    rows,
  });
}

/** The demonstration's scans. Returns their paths. */
export async function simulateScans(folder: string): Promise<string[]> {
  const paths = ['A2_simulated_stack', 'A1_simulated.csv', 'A6_simulated.csv'].map((name) => join(folder, name));
  await writeStack(paths[0], { side: 200, slices: 160, pores: scatterPores(200, 160, 90, [2, 6], 1), noise: 1800 }, 20);
  await writePoreTable(paths[1], 4000, 0.1, 1);
  await writePoreTable(paths[2], 2500, 0.9, 2);
  return paths;
}
