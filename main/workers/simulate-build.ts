import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  BORDER,
  HATCH,
  layerCount,
  pillarPores,
  pillarSolid,
  randomPose,
  scanLayer,
  signalsAt,
  trianglesOf,
  type Experiment,
} from '../../native/simulation/pillars';
import { seededRandom } from '../../native/statistics/random';
import { range } from '../../native/statistics/summary';
import { inverse, transformed, type Transform } from '../../native/volume/transform';
import { stlText } from '../formats/mesh';
import { writeCsv } from '../formats/table-export';
import type { Report } from './tasks';

const CHANNEL_NAMES = [
  'Demand laser power',
  'MeltVIEW plasma',
  'MeltVIEW melt pool',
  'LaserVIEW',
  'Laser back reflection',
  'Laser output power',
];
const HEADER = [
  'Start time',
  'Duration',
  'Demand X',
  'Demand Y',
  'Demand focus',
  ...['mean', 'median'].flatMap((statistic) => CHANNEL_NAMES.map((name) => `${name} (${statistic})`)),
].join('\t');

export interface SimulatedBuild {
  folder: string;
  /** `toBuild` is the true alignment, which the files do not state. */
  scans: { table: string; stl: string; toBuild: Transform }[];
}

export function layerText(experiment: Experiment, build: number, layer: number): string {
  const random = seededRandom(experiment.seed * 1e6 + build * 1e4 + layer);
  const lines = [HEADER];
  for (const pillar of range(experiment.pillars)) {
    scanLayer(pillarSolid(experiment, pillar), layer, experiment, (x, y, isBorder) => {
      const [laser, plasma, pool] = signalsAt(
        experiment,
        build,
        x,
        y,
        (layer * experiment.layerUm) / 1000,
        isBorder,
        random,
      ).map(Math.round);
      const { exposureUs, powerW } = isBorder ? BORDER : HATCH;
      const channels = `${5 * powerW}\t${plasma}\t${pool}\t${laser}\t31\t${5 * powerW - 9}`;
      lines.push(
        `${80 * lines.length}\t${exposureUs}\t${Math.round(1000 * x) / 1000}\t${Math.round(1000 * y) / 1000}\t0\t${channels}\t${channels}`,
      );
    });
  }
  return `${lines.join('\r\n')}\r\n`;
}

/** Writes one build as Renishaw layer files, with a pore table and an STL for each pillar in a pose of its own. */
export async function simulateBuild(
  { dir, experiment, build }: { dir: string; experiment: Experiment; build: number },
  report: Report,
): Promise<SimulatedBuild> {
  const folder = join(dir, `[${build + 1}] simulated layers`);
  await mkdir(folder, { recursive: true });
  for (let layer = 1; layer <= layerCount(experiment); layer++) {
    await writeFile(join(folder, `Packet data for layer ${layer}, laser 1.txt`), layerText(experiment, build, layer));
    report({ done: layer, total: layerCount(experiment), detail: 'Simulating layers' });
  }
  const random = seededRandom(experiment.seed + 100 * build);
  const scans = [];
  for (const pillar of range(experiment.pillars)) {
    const pose = randomPose(random);
    const stem = join(dir, 'simulated scans', `B${build + 1} P${pillar + 1} simulated`);
    const rows = pillarPores(experiment, build, pillar).map((pore) => [
      ...transformed(pose, Float64Array.from(pore.slice(0, 3))),
      ...pore.slice(3),
    ]);
    await writeCsv(`${stem}.csv`, {
      headers: ['Center x [mm]', 'Center y [mm]', 'Center z [mm]', 'Volume [mm³]', 'Surface [mm²]'],
      rows,
    });
    await writeFile(`${stem}.stl`, stlText(transformed(pose, trianglesOf(pillarSolid(experiment, pillar)))));
    scans.push({ table: `${stem}.csv`, stl: `${stem}.stl`, toBuild: inverse(pose) });
  }
  return { folder, scans };
}
