import { readFile } from 'node:fs/promises';
import sharp, { type Sharp } from 'sharp';
import { InputError, messageOf } from '../../native/input-error';
import { readHead } from './folders';
import type { ImageTags } from './image-scale';

const MOST_PIXELS = 1e9;
const BMP_HEADER_BYTES = 54;
const FORMATS = ['jpeg', 'png', 'tiff', 'webp'];

// libvips would keep decoded files open, which on Windows blocks moving a project.
sharp.cache(false);

/** An image file whose header has been read. The kind of file is told from its content, never its name. */
export interface ImageSource {
  width: number;
  height: number;
  isColour: boolean;
  hasAlpha: boolean;
  depth: 'uchar' | 'ushort' | 'float';
  space: string;
  pages: number;
  /** A new decoding pipeline for the page. */
  pipeline(): Sharp;
  tags(): Promise<ImageTags>;
}

export async function openImage(path: string, page = 0): Promise<ImageSource> {
  const head = await readHead(path, BMP_HEADER_BYTES);
  if (head.length === 0) throw new InputError('The file is empty.');
  return head.toString('latin1', 0, 2) === 'BM' && head.length === BMP_HEADER_BYTES
    ? openBitmap(path, head)
    : openWithSharp(path, page, /^(II[*+]\0|MM\0[*+])/.test(head.toString('latin1')));
}

export function damaged(error: unknown): never {
  if (error instanceof InputError) throw error;
  throw new InputError(`The image is cut short or damaged (${messageOf(error).split('\n')[0].trim()}).`);
}

function checkSize(width: number, height: number): void {
  if (width * height <= MOST_PIXELS) return;
  throw new InputError(
    `At ${width} × ${height} pixels the image is over the limit of 1 gigapixel. Split it into parts.`,
  );
}

async function openWithSharp(path: string, page: number, isTiff: boolean): Promise<ImageSource> {
  const pipeline = (): Sharp =>
    sharp(path, { page, failOn: 'error', limitInputPixels: false, ignoreIcc: true, unlimited: true });
  const notAnImage = new InputError('This is not a TIFF, PNG, JPEG or BMP image.');
  const header = await pipeline()
    .metadata()
    .catch((error: unknown) => {
      // A TIFF's directory often comes last, so one that is cut short looks like no image at all.
      if (!messageOf(error).includes('unsupported image format')) damaged(error);
      return damaged(isTiff ? 'its TIFF directory is missing' : notAnImage);
    });
  if (!FORMATS.includes(header.format)) throw notAnImage;
  const { width, height, hasAlpha, density } = header;
  checkSize(width, height);
  return {
    width,
    height,
    hasAlpha,
    isColour: header.channels >= 3,
    depth: header.depth === 'uchar' || header.depth === 'ushort' ? header.depth : 'float',
    space: header.space,
    pages: header.pages ?? 1,
    pipeline,
    tags: async () => {
      if (header.format === 'tiff') return (await import('./tiff-tags')).readTiffTags(path, width);
      return { widthPx: width, resolution: density ? { x: density, y: density, unit: 'inch' } : undefined };
    },
  };
}

async function openBitmap(path: string, head: Buffer): Promise<ImageSource> {
  checkSize(Math.abs(head.readInt32LE(18)), Math.abs(head.readInt32LE(22)));
  const { decode } = await import('bmp-ts');
  const { width, height, data, hr, vr } = await readFile(path)
    .then((bytes) => decode(bytes, { toRGBA: true, maxResolutionInMP: MOST_PIXELS / 1e6 }))
    .catch(damaged);
  return {
    width,
    height,
    hasAlpha: false,
    isColour: true,
    depth: 'uchar',
    space: 'srgb',
    pages: 1,
    pipeline: () => sharp(data, { raw: { width, height, channels: 4 }, limitInputPixels: false }).removeAlpha(),
    tags: () => Promise.resolve({ widthPx: width, resolution: { x: hr / 100, y: vr / 100, unit: 'cm' } }),
  };
}
