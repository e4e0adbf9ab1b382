// Simulated inputs, made once and kept in bench/.work.
import { copyFileSync, existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { writeCsv } from '../main/formats/table-export';
import { layerText } from '../main/workers/simulate-build';
import { writePoreTable, writeStack } from '../main/workers/simulate-scans';
import { paintRuns, polygonRuns } from '../native/imaging/rasterise';
import { BUILT_IN_CLASSES } from '../native/learning/classes';
import { PAPER_EXPERIMENT } from '../native/simulation/pillars';
import { simulateSection, type SectionSettings } from '../native/simulation/section';
import { placeOutline, simulatedOutline } from '../native/simulation/shapes';
import { scatterPores } from '../native/simulation/stack';
import { normal, seededRandom } from '../native/statistics/random';
import { range } from '../native/statistics/summary';
import { WORK_DIR } from './measure';

export async function made(name: string, make: (folder: string) => unknown): Promise<string> {
  const folder = join(WORK_DIR, name);
  if (existsSync(folder)) return folder;
  rmSync(`${folder}.new`, { recursive: true, force: true });
  mkdirSync(`${folder}.new`, { recursive: true });
  await make(`${folder}.new`);
  renameSync(`${folder}.new`, folder);
  return folder;
}

/** `count` colour images, of which `distinct` differ. Few pores are large, as in real sections. */
export function sections(
  name: string,
  count: number,
  distinct: number,
  format: 'jpeg' | 'png' | 'tiff',
  settings: Partial<SectionSettings>,
): Promise<string> {
  return made(name, async (folder) => {
    for (const i of range(count)) {
      const path = join(folder, `${i}.${format}`);
      if (i >= distinct) {
        copyFileSync(join(folder, `${i % distinct}.${format}`), path);
        continue;
      }
      const { width, height, data } = simulateSection({
        umPerPx: 0.55,
        mix: { keyhole: 1, lack_of_fusion: 1, process_pore: 40 },
        ...settings,
        seed: i,
      }).image;
      const colour = sharp(data, { raw: { width, height, channels: 1 }, limitInputPixels: false }).toColourspace(
        'srgb',
      );
      await (
        format === 'jpeg'
          ? colour.jpeg({ quality: 90, optimiseCoding: false })
          : format === 'png'
            ? colour.png({ compressionLevel: 3 })
            : colour.tiff({ compression: 'lzw' })
      ).toFile(path);
    }
  });
}

export const FIELD = { resinGrey: null, vignette: 0.1, porosityPercent: 2 };
export const MOSAIC = { ...FIELD, width: 10_000, height: 10_000, porosityPercent: 1 };

export const mosaic = (): Promise<string> =>
  sections('mosaic', 1, 1, 'jpeg', { width: 13_600, height: 13_300, porosityPercent: 50, mostDefects: 20_000 });

/** With `rare`, a fifth of the rows are porous. With `alike`, all but a few are identical. */
export const voxelTables = (rows = 400_000, { rare = false, alike = false } = {}): Promise<string> =>
  made(`voxel-tables-${rows}${rare ? '-rare' : ''}${alike ? '-alike' : ''}`, async (folder) => {
    const random = seededRandom(1);
    const row = (): (number | string)[] => {
      const spread = alike && random() > 0.01 ? 0 : 1e4;
      const x = range(7).map(() => Math.round(spread * normal(random)) / 1e4);
      return [
        ...x,
        x[0] * x[1] + Math.sin(2 * x[2]) + 0.5 * x[3] + 0.8 * normal(random) > (rare ? 1.2 : 0) ? 'porous' : 'sound',
      ];
    };
    const headers = [...range(7).map((i) => `f${i}`), 'class'];
    for (const [name, count] of [
      ['train', rows],
      ['test', rows / 5],
    ] as const)
      await writeCsv(join(folder, `${name}.csv`), { headers, rows: range(count).map(row) }, { marked: false });
  });

export const cropFolders = (): Promise<string> =>
  made('crops', async (folder) => {
    const random = seededRandom(1);
    for (const kind of BUILT_IN_CLASSES) {
      for (const set of ['train', 'test']) mkdirSync(join(folder, set, kind), { recursive: true });
      for (const i of range(800)) {
        const pixels = new Uint8Array(1000 * 1000);
        paintRuns(pixels, 1000, polygonRuns(placeOutline(simulatedOutline(kind, random), [500, 500], 0.55812)), 255);
        const path = join(folder, i < 400 ? 'train' : 'test', kind, `${i}.jpg`);
        await sharp(pixels, { raw: { width: 1000, height: 1000, channels: 1 } })
          .extract({ left: 320, top: 320, width: 360, height: 360 })
          .toColourspace('b-w')
          .toFile(path);
        if (i >= 400) for (const copy of range(74)) copyFileSync(path, join(folder, 'test', kind, `${i}x${copy}.jpg`));
      }
    }
  });

export const largeStack = (): Promise<string> =>
  made('stack', (folder) =>
    writeStack(
      folder,
      { side: 1000, slices: 1000, pores: scatterPores(1000, 1000, 3000, [2, 7], 1), noise: 1800 },
      1000,
    ),
  );

export const largePoreTable = async (pores = 100_000): Promise<string> =>
  join(await made(`pores-${pores}`, (folder) => writePoreTable(join(folder, 'pores.csv'), pores, 0.3, 1)), 'pores.csv');

export const layerName = (layer: number): string => `Packet data for layer ${layer}, laser 1.txt`;

/** Layers of the paper's 17 pillars. Ten differ, and the rest are links to them. */
export const layerFolder = (name: string, rows: number): Promise<string> =>
  made(name, (folder) => {
    const texts = range(10).map((i) => layerText(PAPER_EXPERIMENT, 0, i + 1));
    texts.forEach((text, i) => writeFileSync(join(folder, layerName(i + 1)), text));
    for (let i = 10, layers = rows / texts[0].split('\n').length; i < layers; i++)
      linkSync(join(folder, layerName((i % 10) + 1)), join(folder, layerName(i + 1)));
  });
