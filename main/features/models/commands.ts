import { z } from 'zod';
import { command, path, router, umPerPx } from '../commands';

export const modelCommands = router({
  classify: command.input(z.object({ path, modelPath: path.nullable(), umPerPx: umPerPx.nullable() })).mutation(({ ctx: { core }, input }) =>
    core.jobs.start('Classifying', (job) => job.run('classifySource', input)),
  ),
});
