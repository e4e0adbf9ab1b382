// Each input is past a stated limit, and far larger than the heap that is allowed to refuse it.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { drawn } from '../../../native/imaging/testing';
import { range } from '../../../native/statistics/summary';
import { readSurface } from '../../formats/mesh';
import { greyPipeline, porelens, scratchDir } from '../../testing';

beforeEach(() => void vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=200'));
afterEach(() => void vi.unstubAllEnvs());

/** A file that takes no room on the disk. */
function sparse(name, bytes, start = '', dir = scratchDir()) {
  writeFileSync(join(dir, name), start);
  truncateSync(join(dir, name), bytes);
  return join(dir, name);
}

/** A small JPEG whose header claims a square of this side. */
async function claiming(side) {
  const bytes = await greyPipeline(drawn(64, 64, (x) => x))
    .jpeg()
    .toBuffer();
  const frame = bytes.indexOf('ffc0', 0, 'hex');
  for (const offset of [5, 7]) bytes.writeUInt16BE(side, frame + offset);
  return bytes;
}

const refuses = (args, message) =>
  expect(porelens(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });

test('an image over 1 gigapixel', async () => {
  const bytes = await claiming(32_000);
  refuses(['analyse', sparse('wide.jpg', bytes.length, bytes)], 'limit of 1 gigapixel');
});

test('a crop that is a mosaic', async () => {
  const bytes = await claiming(16_000);
  refuses(['classify', sparse('crop.jpg', bytes.length, bytes), '--um-per-px', '1'], 'too large to be the crop');
});

test('more than 2 million defects', async () => {
  const path = join(scratchDir(), 'specks.png');
  await greyPipeline(drawn(4400, 4400, (x, y) => (x % 3 === 1 && y % 3 === 1 ? 0 : 255))).toFile(path);
  refuses(['analyse', path], 'more than 2,000,000 dark specks');
});

test('a stack over 100 billion voxels', async () => {
  const [dir, bytes] = [scratchDir(), await claiming(30_000)];
  for (const slice of range(120)) writeFileSync(join(dir, `${slice}.jpg`), bytes);
  refuses(['pores', dir, '--voxel-um', '5'], 'limit of 100 billion voxels');
});

test('a table over 400 MB, and a workbook over 100 MB', () => {
  refuses(['pores', sparse('pores.csv', 401e6)], 'limit of 400 MB');
  refuses(['pores', sparse('pores.xlsx', 399e6, 'PK\x03\x04')], 'limit of 100 MB');
});

test('more than 50 classes', () => {
  const text = ['class,size', ...range(60).map((row) => `c${row},${row}`)].join('\n');
  refuses(['train', sparse('table.csv', text.length, text)], 'the limit is 50');
});

test('a model over 500 MB', () =>
  refuses(['classify', 'package.json', '--model', sparse('model.json', 501e6)], 'limit of 500 MB'));

test('a surface over 1 GB', () => expect(readSurface(sparse('part.stl', 1.01e9))).rejects.toThrow('limit of 1 GB'));

// NTFS fills such a file with zeros.
test.skipIf(process.platform === 'win32')('layer files over 200 GB', () => {
  const dir = scratchDir();
  sparse('Packet data for layer 1, laser 1.txt', 201e9, '', dir);
  refuses(['voxelise', dir, '--layer-um', '60', '--voxel-mm', '1', '--out', join(dir, 'v.csv')], 'limit of 200 GB');
});
