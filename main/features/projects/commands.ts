import { resolve } from 'node:path';
import { z } from 'zod';
import { listBackups } from '../../store/backups';
import { Project } from '../../store/project';
import { command, path, router } from '../commands';
import { lastReportNumber, lastReportNumberIn } from '../reports/numbers';
import { fillDemo } from './demo';
import { openProject } from './open';

export const projectCommands = router({
  open: command
    .input(z.object({ dir: path, mode: z.enum(['create', 'open', 'open-or-create', 'read']) }))
    .mutation(async ({ ctx: { core }, input }) => {
      await openProject(core, resolve(input.dir), input.mode);
    }),

  createDemo: command
    .input(path)
    .mutation(async ({ ctx: { core }, input }) => fillDemo(core, await openProject(core, resolve(input), 'create'))),

  backups: command.input(path).query(({ input }) => listBackups(input)),

  restore: command
    .input(z.object({ dir: path, name: path }))
    .mutation(async ({ ctx: { core }, input: { dir, name } }) => {
      core.setProject(null);
      const usedNumber = lastReportNumberIn(dir);
      await Project.restore(resolve(dir), name);
      const project = await openProject(core, resolve(dir), 'open');
      project.change('project.restore', `Restored the backup ${name}`, (writer) => {
        if (usedNumber > lastReportNumber(project)) writer.set('usedReportNumber', usedNumber);
      });
    }),

  close: command.mutation(({ ctx: { core } }) => core.setProject(null)),
});
