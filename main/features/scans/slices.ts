import { resolve } from 'node:path';
import { Hono } from 'hono';
import { InputError } from '../../../native/input-error';
import type { Core } from '../core';
import { jpegResponse } from '../micrographs/pictures';

export function sliceRoutes(core: Core): Hono {
  return new Hono().get('/slices/:sha256/:slice{\\d+}', async ({ req }) => {
    const stack = core.project?.all('scans').findLast(({ sha256 }) => sha256 === req.param('sha256'))?.stack;
    if (!core.project || !stack) throw new InputError('The project has no such stack.');
    return jpegResponse(
      await core.viewer.run('stackSlice', {
        link: { ...stack, path: resolve(core.project.dir, stack.path) },
        slice: Number(req.param('slice')),
      }),
    );
  });
}
