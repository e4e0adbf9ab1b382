import { randomBytes } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { timingSafeEqual } from 'hono/utils/buffer';
import type { Handler } from '../../features/handler';
import { explain } from '../../formats/file-errors';

const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/** Lets in only the browser that was given the token, and only from the app's own page. */
export function guard(handler: Handler, token: string, uploadDir: string): Handler {
  // Cookies ignore ports, so each launch has one of its own name.
  const cookie = `porelens-${randomBytes(4).toString('hex')}`;
  return new Hono()
    .use(async (context, next) => {
      const { host = '', origin, 'sec-fetch-site': site = 'none' } = context.req.header();
      // Any port, since an SSH tunnel may use another.
      if (!LOCAL_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`))
        return context.text('Refused: this request comes from another site.', 403);
      if (await timingSafeEqual(context.req.query('token') ?? '', token)) {
        setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Strict' });
        return context.redirect('/');
      }
      if (site !== 'none' && site !== 'same-origin' && context.req.path !== '/')
        return context.text('Refused: this request comes from another site.', 403);
      if (!(await timingSafeEqual(getCookie(context, cookie) ?? '', token)))
        return context.text('Open PoreLens by the address that it printed when it started.', 401);
      return next();
    })
    .put('/uploads/:batch{\\w+}', async (context) => {
      // A browser gives dropped files without their paths, so they are copied to where the commands can read them.
      const parts = (context.req.query('name') ?? '').split(/[\\/]/);
      if (parts.some((part) => /^\.*$|:/.test(part))) return context.text('That is not a file name.', 400);
      const batchDir = join(uploadDir, context.req.param('batch'));
      const path = join(batchDir, ...parts);
      await mkdir(dirname(path), { recursive: true });
      await pipeline(
        context.req.raw.body ? Readable.fromWeb(context.req.raw.body as ReadableStream) : [],
        createWriteStream(path),
      );
      return context.text(join(batchDir, parts[0]));
    })
    .all('*', ({ req }) => handler(req.raw))
    .onError((error, context) => context.text(explain(error), 500)).fetch;
}

/** Serves the app on the loopback address. Returns its address, with the token of this launch. */
export async function serve(handler: Handler, port: number, uploadDir: string): Promise<string> {
  const token = randomBytes(24).toString('base64url');
  const listener = getRequestListener(guard(handler, token, uploadDir));
  const server = createServer(
    { requestTimeout: 0, keepAliveTimeout: 120_000 },
    (request, response) => void listener(request, response),
  );
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(port, '127.0.0.1', resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`;
}
