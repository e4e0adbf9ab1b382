import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir, startCore } from '../testing';

const slowTask = () => [
  'simulateMicrograph',
  {
    path: join(scratchDir(), 'slow.tif'),
    settings: { width: 12_000, height: 12_000, umPerPx: 1, porosityPercent: 20 },
  },
];

test('cancelling stops running and queued tasks, and the pool goes on', async () => {
  const { core } = startCore();
  const job = core.jobs.start('Slow', (running) => Promise.all([1, 2, 3, 4].map(() => running.run(...slowTask()))));
  setTimeout(() => core.jobs.cancel(core.jobs.list()[0].id), 300);
  await expect(job).rejects.toThrow('Cancelled');
  expect(core.jobs.list()).toEqual([]);
  expect(await core.pool.run('hash', 'package.json')).toHaveLength(64);
});

test('a crashed process costs one task', async () => {
  const { core } = startCore();
  const task = core.pool.run(...slowTask());
  setTimeout(() => [...core.pool.processes][0].child.kill('SIGKILL'), 300);
  await expect(task).rejects.toThrow('The background process stopped');
  expect(await core.pool.run('hash', 'package.json')).toHaveLength(64);
});
