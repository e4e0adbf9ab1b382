import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { shapeAt } from '../../native/imaging/components';
import { disc, drawn } from '../../native/imaging/testing';
import { scratchDir } from '../testing';
import { readCrops } from './crop-files';

const { data } = drawn(90, 80, (x, y) => (Math.hypot(x - 40, y - 45) <= 20 ? 255 : 0));
const crop = () => sharp(data, { raw: { width: 90, height: 80, channels: 1 } });

async function read(bytes) {
  const path = join(scratchDir(), 'crop.png');
  writeFileSync(path, bytes);
  const { crops, bright } = await readCrops([path]);
  return typeof crops[0] === 'string' ? crops[0] : shapeAt(bright, 0);
}

test.each([
  ['grey JPEG', () => crop().toColourspace('b-w').jpeg()],
  ['colour JPEG', () => crop().jpeg()],
  ['progressive JPEG', () => crop().jpeg({ progressive: true })],
  ['colour PNG', () => crop().png()],
  ['1-bit PNG', () => crop().png({ palette: true, colours: 2 })],
  ['16-bit PNG', () => crop().toColourspace('grey16').png()],
  ['PNG with alpha', () => crop().ensureAlpha().png()],
  ['TIFF', () => crop().tiff({ compression: 'lzw' })],
])('a crop saved as a %s gives its shape', async (_, encode) => {
  expect(await read(await encode().toBuffer())).toEqual(disc(20, 40, 45));
});

test.each(['jpeg', 'png'])('a %s crop that is cut short is named as damaged, not filled in', async (format) => {
  const bytes = await crop().toFormat(format).toBuffer();
  expect(await read(bytes.subarray(0, Math.floor(0.8 * bytes.length)))).toContain('cut short');
});

test.each([
  ['', 'empty'],
  ['x', 'not a TIFF'],
])('a file that holds “%s” is no crop', async (text, message) => {
  expect(await read(text)).toContain(message);
});
