import { basename, resolve } from 'node:path';
import { defaultSpec, PAPER_GRID, specKey, type TrialSpec } from '../../../native/voxels/trial-specs';
import { count, figure, plural, share } from '../../../native/wording';
import type { Inputs } from '../../features/router';
import type { Action } from './run';

const SCREENING = 'This is screening: it ranks parts for inspection, and does not replace CT.';

export const voxelise: Action<
  string,
  { layerUm: number; voxelMm: number; pores?: string; unit?: string; approach: TrialSpec['approach']; out: string }
> = async (commands, folder, options) => {
  const value = await commands.sensors.voxeliseFolder({
    ...options,
    folder,
    sizeMm: options.voxelMm,
    poresPath: options.pores,
    outPath: options.out,
  });
  for (const note of value.notes) console.error(note);
  return {
    value,
    text: () =>
      `${plural(value.points, 'point')} in ${plural(value.layers, 'layer')} gave ${plural(value.voxels, 'voxel')}, written to ${options.out}`,
  };
};

export const simulate: Action<string, Inputs['sensors']['simulate']['experiment'] & { project?: boolean }> = async (
  commands,
  dir,
  { project, ...experiment },
) => {
  if (project) await commands.projects.open({ dir, mode: 'create' });
  await commands.sensors.simulate({ dir, experiment });
  return {
    value: { dir },
    text: () => `Wrote simulated ${project ? 'builds as a project' : 'layer files, pore tables and STLs'} to ${dir}`,
  };
};

export const study: Action<
  string,
  { voxelMm?: number[]; learner?: TrialSpec['learner'][]; defaultOnly?: boolean }
> = async (commands, dir, { voxelMm, learner, defaultOnly }) => {
  await commands.projects.open({ dir, mode: 'open' });
  const sizesMm = voxelMm ?? PAPER_GRID.sizesMm;
  await commands.study.run({ ...PAPER_GRID, sizesMm, learners: defaultOnly ? [] : (learner ?? PAPER_GRID.learners) });
  const value = await commands.study.view();
  const best = value.verdicts.toSorted((a, b) => b.gain - a.gain).at(0);
  if (best && (await commands.study.models()).length === 0) await commands.study.fitModel(defaultSpec(best.sizeMm));
  const text = (): string =>
    [
      'balanced accuracy: validation, held out',
      ...value.trials.map(
        ({ spec, result }) =>
          `${share(result?.validation.balancedAccuracy).padStart(6)} ${share(result?.test.balancedAccuracy).padStart(6)}  ${specKey(spec)}`,
      ),
      ...value.verdicts.map(({ sizeMm, words }) => `At ${sizeMm} mm: ${words}`),
      ...value.notes,
    ].join('\n');
  return { value, text };
};

interface BuildOptions {
  project: string;
  layerUm: number;
  model?: number;
}

export const predict: Action<string, BuildOptions & { build?: string }> = async (
  commands,
  folder,
  { project, layerUm, model, build },
) => {
  await commands.projects.open({ dir: project, mode: 'open' });
  const runId = await commands.sensors.import({
    folder,
    build: build ?? basename(resolve(folder)),
    layerUm,
    firstLayer: 0,
    layout: null,
  });
  await commands.study.screen({ runId, modelId: model });
  const { parts = [], isSimulated } = (await commands.study.screening(runId)) ?? {};
  const notes = [
    ...((await commands.sensors.list()).find((run) => run.id === runId)?.notes ?? []),
    SCREENING,
    ...(isSimulated ? ['The model learned from simulated data.'] : []),
  ];
  const lines = parts.map(
    (part) =>
      `${part.name}: risk ${share(part.risk)}, about ${count(part.expectedPores)} pores of ${figure(part.expectedVolumeMm3, 2)} mm³`,
  );
  return { value: { parts, notes }, text: () => [...lines, ...notes].join('\n') };
};

/** Runs until it is interrupted, or until `lastLayer` has been read. */
export const watch: Action<string, BuildOptions & { limit: number; lastLayer?: number }> = async (
  commands,
  folder,
  { project, layerUm, model, limit, lastLayer },
  core,
) => {
  await commands.projects.open({ dir: project, mode: 'open' });
  const told = new Set<string>();
  const tell = async (): Promise<void> => {
    const {
      lastLayer: layer = null,
      alerts = [],
      notes = [],
      parts = [],
    } = (core.project && (await commands.study.watched({ withMap: false }))) ?? {};
    const lines = [
      ...notes,
      ...(parts.length > 0
        ? [`Layer ${layer ?? 0}: at most ${figure(parts[0].expectedPores)} pores expected in a part`]
        : []),
      ...alerts.map((alert) => `ALERT at layer ${alert.layer}: ${alert.part} has passed ${limit} expected pores`),
    ];
    for (const line of lines) if (told.size < told.add(line).size) console.error(line);
    if (layer !== null && layer >= (lastLayer ?? Infinity)) core.jobs.cancelAll();
  };
  core.events.on('change', () => void tell().catch(() => undefined));
  process.once('SIGINT', () => core.jobs.cancelAll());
  await commands.study.watch({ folder, layerUm, limit, modelId: model });
  const value = (await commands.study.watched({ withMap: false })) ?? { alerts: [] };
  return { value, text: () => `${plural(value.alerts.length, 'alert')}. ${SCREENING}` };
};
