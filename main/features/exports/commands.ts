import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { writeWhole } from '../../formats/stored-files';
import { command, id, path, projectCommand, router } from '../commands';
import { EXPORT_FORMATS, exportMicrographs } from './micrographs';

export const exportCommands = router({
  /** A chart that the window has drawn. */
  picture: command
    .input(z.object({ path, content: z.union([z.object({ svg: z.string() }), z.object({ pngBase64: z.base64() })]) }))
    .mutation(({ input: { path, content } }) =>
      writeWhole(path, (unfinished) =>
        writeFile(unfinished, 'svg' in content ? content.svg : Buffer.from(content.pngBase64, 'base64')),
      ),
    ),

  /** The data behind a chart. */
  rows: command
    .input(
      z.object({
        path,
        rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]).catch(null))),
      }),
    )
    .mutation(async ({ input: { path, rows } }) => {
      await (await import('../../formats/table-export')).writeRecords(path, rows);
    }),

  micrographs: projectCommand
    .input(z.object({ ids: z.array(id).min(1), outDir: path, formats: z.array(z.enum(EXPORT_FORMATS)).min(1) }))
    .mutation(({ ctx: { core, project }, input }) =>
      exportMicrographs(core, project, input.ids, input.outDir, input.formats),
    ),
});
