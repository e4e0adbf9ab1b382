import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'bmp-ts';
import { writeArrayBuffer } from 'geotiff';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { areaOf } from '../../native/imaging/runs';
import { simulateSection } from '../../native/simulation/section';
import { greyPipeline, scratchDir } from '../testing';
import { decodeMicrograph } from './image';
import { scaleFromTags } from './image-scale';
import { openImage } from './image-source';

const { image } = simulateSection({ width: 201, height: 150 });
const { width, height, data } = image;
const spread = (channels, pick) =>
  Buffer.from(
    Uint8Array.from({ length: channels * data.length }, (_, i) =>
      pick(data[Math.floor(i / channels)], i % channels, Math.floor(i / channels)),
    ),
  );
/** geotiff writes big-endian files, and sharp little-endian ones. */
const deepTiff = (samples, format) =>
  Buffer.from(
    writeArrayBuffer(samples, {
      width,
      height,
      BitsPerSample: [8 * samples.BYTES_PER_ELEMENT],
      SampleFormat: [format],
      PhotometricInterpretation: 1,
    }),
  );
const twelveBits = Uint16Array.from(data, (grey) => 16 * grey);
const sixteen = () =>
  sharp(twelveBits, { raw: { width, height, channels: 1 } })
    .pipelineColourspace('grey16')
    .toColourspace('grey16');

async function decoded(bytes) {
  const path = join(scratchDir(), 'image.dat');
  writeFileSync(path, await bytes);
  return decodeMicrograph(await openImage(path), 'green');
}

test.each([
  ['grey PNG', () => greyPipeline(image).png().toBuffer()],
  ['colour TIFF', () => greyPipeline(image).toColourspace('srgb').tiff({ compression: 'lzw' }).toBuffer()],
  ['opaque RGBA PNG', () => greyPipeline(image).toColourspace('srgb').ensureAlpha().png().toBuffer()],
  ['12 bits in a 16-bit PNG', () => sixteen().png().toBuffer()],
  ['12 bits in a little-endian TIFF', () => sixteen().tiff({ compression: 'none' }).toBuffer()],
  ['12 bits in a big-endian TIFF', () => deepTiff(twelveBits, 1)],
  [
    'float TIFF from 0 to 1',
    () =>
      deepTiff(
        Float32Array.from(data, (grey) => grey / 256),
        3,
      ),
  ],
  ['float TIFF in thousands', () => deepTiff(Float32Array.from(twelveBits), 3)],
  ['24-bit BMP', () => encode({ width, height, bitPP: 24, data: spread(4, (grey) => grey) }).data],
])('%s reads as its 8-bit twin', async (_, bytes) => {
  expect(Buffer.compare((await decoded(bytes())).image.data, data)).toBe(0);
});

test('a palette image reads as its greys', async () => {
  const steps = { ...image, data: data.map((grey) => grey & 0xe0) };
  expect(
    Buffer.compare(
      (await decoded(greyPipeline(steps).png({ palette: true, dither: 0 }).toBuffer())).image.data,
      steps.data,
    ),
  ).toBe(0);
});

test.each([2, 4])('transparent pixels are absent, with %i channels', async (channels) => {
  const pixels = spread(channels, (grey, channel, at) => (channel < channels - 1 ? grey : at % width < 20 ? 0 : 255));
  expect(
    areaOf(
      (
        await decoded(
          sharp(pixels, { raw: { width, height, channels } })
            .toColourspace(channels === 2 ? 'b-w' : 'srgb')
            .png()
            .toBuffer(),
        )
      ).absent,
    ),
  ).toBe(20 * height);
});

describe('the scale', () => {
  const scale = (tags) => scaleFromTags({ widthPx: 2048, ...tags });
  test.each([64, 72, 96, 150, 300, 600, 1200, 2400])('is not a printing resolution of %i dpi', (dpi) => {
    expect(scale({ resolution: { x: dpi, y: dpi, unit: 'inch' } })).toBeNull();
    expect(scale({ description: 'ImageJ=1.54\nunit=inch\n', resolution: { x: dpi, y: dpi, unit: 'inch' } })).toBeNull();
  });
  test.each([
    [{ resolution: { x: 20_000, y: 10_000, unit: 'cm' } }, 0.5, 2],
    [{ resolution: { x: 50_800, y: 50_800, unit: 'inch' } }, 0.5, 1],
    [{ description: 'ImageJ=1.54\nunit=\\u00B5m\n', resolution: { x: 4, y: 4, unit: null } }, 0.25, 1],
    [{ description: 'ImageJ=1.54\nunit=mm\n', resolution: { x: 10, y: 10, unit: null } }, 100, 1],
    [{ description: '<OME><Pixels PhysicalSizeX="250" PhysicalSizeXUnit="nm" PhysicalSizeY="0.25"/></OME>' }, 0.25, 1],
    [{ zeiss: 'FIB Pixel Size = 9 nm\r\nPixel Size = 500 nm\r\n' }, 0.25, 1],
    [{ fei: '[Scan]\r\nPixelWidth=2e-006\r\nPixelHeight=2e-006\r\n' }, 2, 1],
  ])('comes from %j', (tags, umPerPx, aspect) => {
    expect(scale(tags)).toMatchObject({ umPerPx: expect.closeTo(umPerPx, 9), aspect });
  });
  test('is read with the denominator of a TIFF’s fraction', async () => {
    const { fileScale } = await decoded(
      greyPipeline(image)
        .tiff({ xres: 1000 / 0.55812, yres: 1000 / 0.55812, resolutionUnit: 'cm' })
        .toBuffer(),
    );
    expect(fileScale.umPerPx).toBeCloseTo(0.55812, 5);
  });
});
