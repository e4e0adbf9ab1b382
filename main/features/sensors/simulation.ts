import { join } from 'node:path';
import { BORDER, GAS_FLOWS, HATCH, pillarCentre, type Experiment } from '../../../native/simulation/pillars';
import { range } from '../../../native/statistics/summary';
import { patchFinder } from '../../../native/voxels/plate';
import { NM_PER_MM } from '../../../native/voxels/points';
import type { Project } from '../../store/project';
import type { SimulatedBuild } from '../../workers/simulate-build';
import type { Core } from '../core';
import { importScan } from '../scans/import';
import { importRun } from './runs';

export async function writeExperiment(core: Core, dir: string, experiment: Experiment): Promise<SimulatedBuild[]> {
  const builds: SimulatedBuild[] = [];
  await core.jobs.start('Simulating builds', (job) =>
    job.each(range(experiment.builds), async (build) => {
      builds[build] = await job.run('simulateBuild', { dir, experiment, build }, { quietly: true });
    }),
  );
  return builds;
}

/** Simulates the experiment inside the project, and imports it with the simulator's own, true alignments. */
export async function addExperiment(core: Core, project: Project, experiment: Experiment): Promise<void> {
  if (!project.setting('isSimulated'))
    project.change('project.simulate', 'Marked the project as simulated data', (writer) =>
      writer.set('isSimulated', true),
    );
  for (const [build, { folder, scans }] of (
    await writeExperiment(core, join(project.dir, 'simulated'), experiment)
  ).entries()) {
    const run = await importRun(core, project, {
      folder,
      build: `B${build + 1} simulated`,
      layerUm: experiment.layerUm,
      firstLayer: 0,
      layout: null,
    });
    const patchAt = patchFinder(run.regions.map(({ cells }) => Int32Array.from(cells)));
    const imported: number[] = [];
    for (const { table } of scans) imported.push((await importScan(core, project, { path: table })).scan.id);
    project.change('alignment.set', `Set the simulator’s settings and alignments for B${build + 1}`, (writer) => {
      writer.update('builds', run.buildId, {
        gasFlow: GAS_FLOWS[build % GAS_FLOWS.length],
        notes: `Simulated data, link: ${experiment.link}`,
      });
      writer.update('sensorRuns', run.id, { border: BORDER });
      scans.forEach(({ toBuild }, pillar) => {
        const [x, y] = pillarCentre(experiment, pillar);
        const { partId } = run.regions[patchAt(x * NM_PER_MM, y * NM_PER_MM)];
        writer.update('parts', partId, { parameters: { ...HATCH, layerUm: experiment.layerUm } });
        writer.update('scans', imported[pillar], { partId });
        writer.add('alignments', {
          partId,
          scanId: imported[pillar],
          transform: toBuild,
          method: 'the simulator’s true pose',
          residualMm: null,
        });
      });
    });
  }
}
