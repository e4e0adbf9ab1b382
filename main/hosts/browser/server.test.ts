import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createHandler } from '../../features/handler';
import { scratchDir, startCore } from '../../testing';
import { guard } from './server';

async function signedIn() {
  const uploads = scratchDir();
  const handler = guard(createHandler(startCore().core, resolve('out/renderer')), 'secret', uploads);
  const ask = (path, headers = {}, init = {}) =>
    handler(new Request(`http://127.0.0.1:5000${path}`, { ...init, headers: { host: '127.0.0.1:5000', ...headers } }));
  const cookie = (await ask('/?token=secret')).headers.get('set-cookie').split(';')[0];
  return { ask, cookie, uploads };
}

test('only the holder of the token is served, and only from the app’s own page', async () => {
  const { ask, cookie } = await signedIn();
  const status = async (...request) => (await ask(...request)).status;
  expect(await status('/commands/app.state', { cookie })).toBe(200);
  expect(await status('/commands/app.state')).toBe(401);
  expect(await status('/?token=guess')).toBe(401);
  expect(await status('/commands/app.state', { cookie, origin: 'http://127.0.0.1:5001' })).toBe(403);
  expect(await status('/commands/app.state', { cookie, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await status('/commands/app.state', { cookie, host: 'rebound.example' })).toBe(403);
  expect((await ask('/', { cookie })).headers.get('content-security-policy')).toContain("default-src 'self'");
});

test('no path leads out of the app’s folders', async () => {
  const { ask, cookie, uploads } = await signedIn();
  for (const path of [
    '/assets/..%2F..%2Fmain%2Fcli.js',
    '/assets/..%5Cindex.html',
    '/thumbnails/..%2F..%2Fproject.sqlite',
  ])
    expect((await ask(path, { cookie })).status).toBe(404);
  for (const name of ['../up.png', '/root.png', 'a\\..\\..\\up.png', 'C:up.png']) {
    expect(
      (await ask(`/uploads/batch?name=${encodeURIComponent(name)}`, { cookie }, { method: 'PUT', body: 'x' })).status,
    ).toBe(400);
  }
  expect(readdirSync(uploads)).toEqual([]);
});
