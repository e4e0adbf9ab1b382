import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { explain } from '../formats/file-errors';
import type { Core } from './core';
import { pictureRoutes } from './micrographs/pictures';
import { appRouter } from './router';
import { sliceRoutes } from './scans/slices';

/** The window may load nothing from elsewhere. Mantine sets its theme through inline styles. */
const CONTENT_POLICY =
  "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export type Handler = (request: Request) => Response | Promise<Response>;

/** The commands, pictures and static files behind one Fetch handler, which every window host serves. */
export function createHandler(core: Core, rendererDir: string): Handler {
  const staticFile = async (name: string): Promise<Response> =>
    new Response(await readFile(join(rendererDir, name)), {
      headers: {
        'content-type': getMimeType(name) ?? 'text/plain',
        'content-security-policy': CONTENT_POLICY,
        'x-content-type-options': 'nosniff',
      },
    });
  return new Hono()
    .all('/commands/*', ({ req }) =>
      fetchRequestHandler({
        endpoint: '/commands',
        req: req.raw,
        router: appRouter,
        createContext: () => ({ core }),
        allowMethodOverride: true,
      }),
    )
    .route('/', pictureRoutes(core))
    .route('/', sliceRoutes(core))
    .get('/', () => staticFile('index.html'))
    .get('/assets/:name{\\w[\\w.-]*}', ({ req }) => staticFile(join('assets', req.param('name'))))
    .onError((error, context) => context.text(explain(error), 404)).fetch;
}
