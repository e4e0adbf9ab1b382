// Pictures for the window. The image being viewed stays decoded here, and tiles are cut from it as they are asked for.
import { writeFile } from 'node:fs/promises';
import sharp, { type ResizeOptions, type Sharp } from 'sharp';
import type { GreyImage } from '../../native/imaging/image';
import { fewValues } from '../../native/imaging/passes';
import { TILE_PX } from '../../native/imaging/tile-size';
import type { AnalysisResult } from '../formats/analysis-result';
import { thumbnailPath } from '../formats/cache';
import { cropPackPath, writeCropPack } from '../formats/crop-pack';
import { decodeGrey } from '../formats/image';
import { damaged, openImage, type ImageSource } from '../formats/image-source';
import { readResult, storedPath, writeWhole } from '../formats/stored-files';

const THUMBNAIL_PX = 128;
/** Tiles this many halvings down, or more, are cut from a small copy. */
const OVERVIEW_LEVEL = 3;
const LARGEST_COLOUR_PX = 250e6;

interface Raster extends GreyImage {
  channels: 1 | 3;
}

interface Viewed {
  path: string;
  source: ImageSource;
  full?: Promise<Raster>;
  overview?: Promise<Raster>;
}
let viewed: Viewed | undefined;

function pipelineOf({ width, height, channels, data }: Raster): Sharp {
  const pipeline = sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
  return channels === 1 ? pipeline.toColourspace('b-w') : pipeline;
}

async function rasterOf(pipeline: Sharp): Promise<Raster> {
  const { data, info } = await pipeline.raw().toBuffer({ resolveWithObject: true }).catch(damaged);
  return { data, width: info.width, height: info.height, channels: info.channels === 1 ? 1 : 3 };
}

/** A mask's two values may be 1 and 2, which would look all black. */
function visible(image: GreyImage): Raster {
  const [low, high] = fewValues(image.data) ?? [];
  return {
    ...image,
    channels: 1,
    data: high - low < 64 ? image.data.map((value) => (value === high ? 255 : 0)) : image.data,
  };
}

function showsColour({ isColour, depth, width, height }: ImageSource): boolean {
  return isColour && depth === 'uchar' && width * height <= LARGEST_COLOUR_PX;
}

function fullRaster(view: Viewed): Promise<Raster> {
  return (view.full ??= showsColour(view.source)
    ? rasterOf(view.source.pipeline().flatten())
    : decodeGrey(view.source).then(visible));
}

function overviewRaster(view: Viewed): Promise<Raster> {
  const [width, height] = [view.source.width, view.source.height].map((side) => Math.ceil(side / 2 ** OVERVIEW_LEVEL));
  const shrink = (pipeline: Sharp): Promise<Raster> =>
    rasterOf(pipeline.resize(width, height, { fit: 'fill', kernel: 'linear' }));
  // Straight from the file, a JPEG is shrunk while it is decoded.
  return (view.overview ??= showsColour(view.source)
    ? shrink(view.source.pipeline().flatten())
    : fullRaster(view).then(pipelineOf).then(shrink));
}

/** `level` counts halvings from the full size. */
export async function tile({
  path,
  level,
  column,
  row,
}: {
  path: string;
  level: number;
  column: number;
  row: number;
}): Promise<Uint8Array> {
  if (viewed?.path !== path) viewed = { path, source: await openImage(path) };
  const fromOverview = level >= OVERVIEW_LEVEL;
  const raster = await (fromOverview ? overviewRaster(viewed) : fullRaster(viewed));
  const step = 2 ** (fromOverview ? level - OVERVIEW_LEVEL : level);
  const [left, top] = [column * TILE_PX * step, row * TILE_PX * step];
  const [width, height] = [
    Math.min(TILE_PX * step, raster.width - left),
    Math.min(TILE_PX * step, raster.height - top),
  ];
  return pipelineOf(raster)
    .extract({ left, top, width, height })
    .resize(Math.ceil(width / step), Math.ceil(height / step), { fit: 'fill', kernel: 'linear' })
    .jpeg({ quality: 93, optimiseCoding: false })
    .toBuffer();
}

export async function writeThumbnail(projectDir: string, sha256: string, image: GreyImage): Promise<Uint8Array> {
  const within = (side: number, kernel: 'nearest' | 'linear'): ResizeOptions => ({
    width: side,
    height: side,
    fit: 'inside',
    kernel,
    withoutEnlargement: true,
  });
  const sampled = await rasterOf(pipelineOf({ ...image, channels: 1 }).resize(within(4 * THUMBNAIL_PX, 'nearest')));
  const bytes = await pipelineOf(visible(sampled)).resize(within(THUMBNAIL_PX, 'linear')).jpeg().toBuffer();
  await writeWhole(thumbnailPath(projectDir, sha256), (unfinished) => writeFile(unfinished, bytes), { sync: false });
  return bytes;
}

export async function thumbnail({
  projectDir,
  file,
  sha256,
}: {
  projectDir: string;
  file: string;
  sha256: string;
}): Promise<Uint8Array> {
  return writeThumbnail(projectDir, sha256, await decodeGrey(await openImage(storedPath(projectDir, file))));
}

export async function rebuildCrops({
  projectDir,
  file,
  resultFile,
}: {
  projectDir: string;
  file: string;
  resultFile: string;
}): Promise<void> {
  const { defects } = await readResult<AnalysisResult>(projectDir, resultFile);
  await writeCropPack(
    cropPackPath(projectDir, resultFile),
    await decodeGrey(await openImage(storedPath(projectDir, file))),
    defects,
  );
}
