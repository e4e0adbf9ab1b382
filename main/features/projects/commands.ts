import { resolve } from 'node:path';
import { z } from 'zod';
import { command, path, router } from '../commands';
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

  close: command.mutation(({ ctx: { core } }) => core.setProject(null)),
});
