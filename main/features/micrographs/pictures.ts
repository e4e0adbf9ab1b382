import { readFile } from 'node:fs/promises';
import { Hono } from 'hono';
import { InputError } from '../../../native/input-error';
import { thumbnailPath } from '../../formats/cache';
import { storedPath } from '../../formats/stored-files';
import type { Core } from '../core';

export function jpegResponse(bytes: Uint8Array): Response {
  return new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: { 'content-type': 'image/jpeg', 'cache-control': 'private, max-age=86400, immutable' },
  });
}

/** Tiles and thumbnails, addressed by the image's hash so that the browser may keep them. */
export function pictureRoutes(core: Core): Hono {
  const locate = (sha256: string): { projectDir: string; file: string; sha256: string } => {
    const file = core.project?.all('micrographs').find((micrograph) => micrograph.sha256 === sha256)?.file;
    if (!core.project || !file) throw new InputError('The project has no such micrograph.');
    return { projectDir: core.project.dir, file, sha256 };
  };
  return new Hono()
    .get('/tiles/:sha256/:level{\\d+}/:column{\\d+}/:row{\\d+}', async ({ req }) => {
      const { projectDir, file } = locate(req.param('sha256'));
      const [level, column, row] = (['level', 'column', 'row'] as const).map((name) => Number(req.param(name)));
      return jpegResponse(await core.viewer.run('tile', { path: storedPath(projectDir, file), level, column, row }));
    })
    .get('/thumbnails/:sha256', async ({ req }) => {
      const image = locate(req.param('sha256'));
      return jpegResponse(
        await readFile(thumbnailPath(image.projectDir, image.sha256)).catch(() => core.pool.run('thumbnail', image)),
      );
    });
}
