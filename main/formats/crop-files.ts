// Reads crops by the ten thousand. Setting up a sharp pipeline costs ten times what decoding a crop does, so plain 8-bit
// JPEGs and PNGs go to a lighter decoder. sharp reads the rest, and says what is wrong with a damaged one.
import { readFileSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { Transformer } from '@napi-rs/image';
import { packShapes, type Shapes } from '../../native/imaging/components';
import { thresholdCrop, type Crop } from '../../native/imaging/crop';
import type { GreyImage } from '../../native/imaging/image';
import { NO_RUNS } from '../../native/imaging/runs';
import { InputError } from '../../native/input-error';
import { explain } from './file-errors';

const LARGEST_CROP_PX = 25e6;
const LARGEST_PLAIN_BYTES = 2e6;
/** A JPEG with its end marker, since the light decoder fills in one that is cut short, or a PNG. */
const PLAIN_ENDS = /^(ffd8.*ffd9$|89504e47)/;
/** The count of channels in the decoder's 8-bit grey and 8-bit colour. */
const CHANNELS_OF_TYPE: Partial<Record<number, number>> = { 0: 1, 2: 3 };

/** For each file, a crop or why there is none. The runs travel between threads in one piece. */
interface ReadCrops {
  crops: (Omit<Crop, 'bright'> | string)[];
  bright: Shapes;
}

export async function readCrops(paths: string[]): Promise<ReadCrops> {
  const read = await Promise.all(paths.map((path) => readCrop(path).catch(explain)));
  // The light decoder frees its images only between turns of the event loop.
  await setImmediate();
  return {
    crops: read.map((crop) => (typeof crop === 'string' ? crop : { ...crop, bright: null })),
    bright: packShapes(read.map((crop) => (typeof crop === 'string' ? NO_RUNS : crop.bright))),
  };
}

async function readCrop(path: string): Promise<Crop> {
  return thresholdCrop(readPlain(path) ?? (await readAny(path)));
}

function readPlain(path: string): GreyImage | null {
  if (statSync(path).size > LARGEST_PLAIN_BYTES) return null;
  const bytes = readFileSync(path);
  if (!PLAIN_ENDS.test(bytes.toString('hex', 0, 4) + bytes.toString('hex', bytes.length - 2))) return null;
  try {
    const decoder = new Transformer(bytes);
    const { width, height, colorType } = decoder.metadataSync();
    const channels = CHANNELS_OF_TYPE[colorType];
    if (!channels || width * height > LARGEST_CROP_PX) return null;
    const pixels = decoder.rawPixelsSync();
    if (channels === 1) return { width, height, data: new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.length) };
    const green = new Uint8Array(width * height);
    for (let i = 0; i < green.length; i++) green[i] = pixels[3 * i + 1];
    return { width, height, data: green };
  } catch {
    return null;
  }
}

async function readAny(path: string): Promise<GreyImage> {
  const [{ openImage }, { decodeGrey }] = await Promise.all([import('./image-source'), import('./image')]);
  const source = await openImage(path);
  if (source.width * source.height > LARGEST_CROP_PX)
    throw new InputError('This is too large to be the crop of one defect. Analyse it as a micrograph.');
  return decodeGrey(source);
}
