import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PAPER_EXPERIMENT } from '../../../native/simulation/pillars';
import type { Project } from '../../store/project';
import { addBuild, importSheet } from '../builds/sheets';
import { importScan } from '../scans/import';
import { addExperiment } from '../sensors/simulation';
import type { Core } from '../core';
import { importMicrographs } from '../micrographs/import';

/** Too little energy leaves lack of fusion, and too much leaves keyholes. */
const SECTIONS = [
  {
    name: 'A1',
    powerW: 120,
    speedMmS: 1500,
    porosityPercent: 4.2,
    mix: { keyhole: 0.1, lack_of_fusion: 4, process_pore: 4 },
  },
  {
    name: 'A2',
    powerW: 160,
    speedMmS: 1400,
    porosityPercent: 1.6,
    mix: { keyhole: 0.1, lack_of_fusion: 2, process_pore: 6 },
  },
  {
    name: 'A3',
    powerW: 200,
    speedMmS: 1200,
    porosityPercent: 0.3,
    mix: { keyhole: 0.1, lack_of_fusion: 0.4, process_pore: 9 },
  },
  {
    name: 'A4',
    powerW: 240,
    speedMmS: 1100,
    porosityPercent: 0.1,
    mix: { keyhole: 0.1, lack_of_fusion: 0.05, process_pore: 12 },
  },
  {
    name: 'A5',
    powerW: 280,
    speedMmS: 850,
    porosityPercent: 1.1,
    mix: { keyhole: 1.5, lack_of_fusion: 0.1, process_pore: 7 },
  },
  {
    name: 'A6',
    powerW: 320,
    speedMmS: 700,
    porosityPercent: 3.1,
    mix: { keyhole: 4, lack_of_fusion: 0.2, process_pore: 7 },
  },
];

/** Fills a new project with simulated data. */
export async function fillDemo(core: Core, project: Project): Promise<void> {
  project.change('project.simulate', 'Marked the project as simulated data', (writer) =>
    writer.set('isSimulated', true),
  );
  const scratch = await mkdtemp(join(tmpdir(), 'porelens-demo-'));
  try {
    await core.jobs.start('Simulating sections', (job) =>
      job.each(SECTIONS, ({ name, porosityPercent, mix }, seed) =>
        job.run('simulateMicrograph', {
          path: join(scratch, `${name}_simulated.tif`),
          settings: { porosityPercent, mix, width: 3000, height: 2600, umPerPx: 0.9, seed },
        }),
      ),
    );
    await importMicrographs(core, project, { paths: [scratch] });
    for (const path of await core.jobs.start('Simulating CT scans', (job) => job.run('simulateScans', scratch)))
      await importScan(core, project, { path });
    const build = 'Simulated cubes';
    project.change('build.add', `Added the build ${build}`, (writer) =>
      addBuild(writer, build, { alloy: 'Ti-6Al-4V', notes: 'Simulated data' }),
    );
    importSheet(
      project,
      SECTIONS.map(({ name, powerW, speedMmS }, row) => ({
        name,
        build,
        row,
        parameters: { powerW, speedMmS, hatchUm: 100, layerUm: 40 },
      })),
      'simulated settings',
    );
    await addExperiment(core, project, {
      ...PAPER_EXPERIMENT,
      pillars: 4,
      diameterMm: 5,
      heightMm: 5,
      coarseness: 2.5,
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
