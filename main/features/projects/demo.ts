import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Project } from '../../store/project';
import type { Core } from '../core';
import { importMicrographs } from '../micrographs/import';

/** Too little energy leaves lack of fusion, and too much leaves keyholes. */
const SECTIONS = [
  { name: 'A1', porosityPercent: 4.2, mix: { keyhole: 0.1, lack_of_fusion: 4, process_pore: 4 } },
  { name: 'A2', porosityPercent: 1.6, mix: { keyhole: 0.1, lack_of_fusion: 2, process_pore: 6 } },
  { name: 'A3', porosityPercent: 0.3, mix: { keyhole: 0.1, lack_of_fusion: 0.4, process_pore: 9 } },
  { name: 'A4', porosityPercent: 0.1, mix: { keyhole: 0.1, lack_of_fusion: 0.05, process_pore: 12 } },
  { name: 'A5', porosityPercent: 1.1, mix: { keyhole: 1.5, lack_of_fusion: 0.1, process_pore: 7 } },
  { name: 'A6', porosityPercent: 3.1, mix: { keyhole: 4, lack_of_fusion: 0.2, process_pore: 7 } },
];

/** Fills a new project with simulated data. */
export async function fillDemo(core: Core, project: Project): Promise<void> {
  project.change('project.simulate', 'Marked the project as simulated data', (writer) =>
    writer.set('isSimulated', true),
  );
  const scratch = await mkdtemp(join(tmpdir(), 'porelens-demo-'));
  try {
    await core.jobs.start('Simulating sections', (job) =>
      job.each(SECTIONS, ({ name, ...settings }, seed) =>
        job.run('simulateMicrograph', {
          path: join(scratch, `${name}_simulated.tif`),
          settings: { ...settings, width: 3000, height: 2600, umPerPx: 0.9, seed },
        }),
      ),
    );
    await importMicrographs(core, project, { paths: [scratch] });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
