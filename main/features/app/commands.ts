import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';
import { isProject } from '../../store/project';
import { blindAudit } from '../audit/records';
import { command, id, name, router, umPerPx } from '../commands';
import type { Core } from '../core';
import { projectClasses } from '../micrographs/catalogue';

const LONGEST_WAIT_MS = 20_000;
/** Changes that come faster than this reach the window together. */
const GATHER_MS = 120;

function nextEvent({ events }: Core): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      events.off('change', finish).off('job', finish);
      resolve();
    };
    const timer = setTimeout(finish, LONGEST_WAIT_MS).unref();
    events.on('change', finish).on('job', finish);
  });
}

export const appCommands = router({
  state: command.query(({ ctx: { core } }) => {
    const { project, host, preferences } = core;
    return {
      host,
      person: preferences.values.person,
      scalePresets: preferences.values.scalePresets,
      recentProjects: project ? [] : preferences.values.recentProjects.filter(isProject),
      project: project && {
        name: project.name,
        dir: project.dir,
        isSimulated: project.setting('isSimulated') ?? false,
        blindAuditId: blindAudit(project)?.id ?? null,
        classes: projectClasses(project),
      },
    };
  }),

  /** Answers once the data or the jobs differ from what the window has seen. */
  watch: command.input(z.object({ revision: z.number(), jobs: z.string() })).query(async ({ ctx: { core }, input }) => {
    const jobsKey = (): string =>
      core.jobs
        .list()
        .map((job) => `${job.id}:${job.done}`)
        .join();
    if (input.revision === core.revision && input.jobs === jobsKey()) await nextEvent(core);
    await delay(GATHER_MS);
    return { revision: core.revision, jobsKey: jobsKey(), jobs: core.jobs.list() };
  }),

  cancelJob: command.input(id).mutation(({ ctx: { core }, input }) => core.jobs.cancel(input)),

  setPerson: command.input(name).mutation(async ({ ctx: { core }, input }) => {
    await core.preferences.update(() => ({ person: input }));
    if (core.project) core.project.person = input;
    core.changed();
  }),

  /** Saves a microscope and objective under a name, or forgets it. */
  setScalePreset: command
    .input(z.object({ name, umPerPx: umPerPx.nullable() }))
    .mutation(async ({ ctx: { core }, input }) => {
      await core.preferences.update(({ scalePresets }) => ({
        scalePresets: [
          ...scalePresets.filter((preset) => preset.name !== input.name),
          ...(input.umPerPx ? [{ name: input.name, umPerPx: input.umPerPx }] : []),
        ],
      }));
      core.changed();
    }),
});
