import type { Sharp } from 'sharp';
import { toEightBit, type Samples } from '../../native/imaging/eight-bit';
import type { GreyImage } from '../../native/imaging/image';
import { thresholdRuns } from '../../native/imaging/passes';
import { boxRuns, paintRuns } from '../../native/imaging/rasterise';
import type { Recipe } from '../../native/imaging/recipe';
import { areaOf, NO_RUNS, union, type Runs } from '../../native/imaging/runs';
import { pictureRows, scaleFromTags, type FileScale } from './image-scale';
import { damaged, type ImageSource } from './image-source';

const LUMA = [0.299, 0.587, 0.114] as const;

interface DecodedMicrograph {
  image: GreyImage;
  /** Transparent pixels, and a data bar that the tags declare. */
  absent: Runs;
  fileScale: FileScale | null;
}

export async function decodeMicrograph(source: ImageSource, grey: Recipe['grey']): Promise<DecodedMicrograph> {
  const { width, height } = source;
  const [image, transparent, tags] = await Promise.all([
    decodeGrey(source, grey),
    transparentRuns(source),
    source.tags().catch(damaged),
  ]);
  // The colour under a transparent pixel is arbitrary. Black makes it read as surround.
  paintRuns(image.data, width, transparent, 0);
  const dataBar = boxRuns({ left: 0, top: pictureRows(tags) ?? height, right: width, bottom: height });
  return { image, absent: union(transparent, dataBar), fileScale: scaleFromTags(tags) };
}

export async function decodeGrey(source: ImageSource, grey: Recipe['grey'] = 'green'): Promise<GreyImage> {
  const samples = await decodeSamples(source, grey);
  return {
    width: source.width,
    height: source.height,
    data: toEightBit(samples),
  };
}

/** One channel at the file's own depth. */
export async function decodeSamples(source: ImageSource, grey: Recipe['grey'] = 'green'): Promise<Samples> {
  let pipeline = inOwnSpace(source);
  if (source.isColour && grey === 'luma') pipeline = pipeline.recomb([[...LUMA], [...LUMA], [...LUMA]]).linear(1, 0.5);
  const { buffer, byteOffset, byteLength } = await pipeline
    .extractChannel(source.isColour ? 1 : 0)
    .raw({ depth: source.depth })
    .toBuffer()
    .catch(damaged);
  if (source.depth === 'uchar') return new Uint8Array(buffer, byteOffset, byteLength);
  return source.depth === 'ushort'
    ? new Uint16Array(buffer, byteOffset, byteLength / 2)
    : new Float32Array(buffer, byteOffset, byteLength / 4);
}

/** Left alone, sharp converts everything to 8-bit colour, which turns 12-bit data nearly black. */
function inOwnSpace(source: ImageSource): Sharp {
  if (source.depth === 'ushort') return source.pipeline().toColourspace(source.isColour ? 'rgb16' : 'grey16');
  if (source.depth === 'float') return source.pipeline().pipelineColourspace(source.space).toColourspace(source.space);
  return source.isColour ? source.pipeline() : source.pipeline().toColourspace('b-w');
}

async function transparentRuns(source: ImageSource): Promise<Runs> {
  if (!source.hasAlpha || source.depth === 'float') return NO_RUNS;
  const data = await source.pipeline().extractChannel('alpha').raw().toBuffer().catch(damaged);
  const [runs] = thresholdRuns({ width: source.width, height: source.height, data }, [{ limit: 128 }]);
  // Some cameras write an alpha channel of zeros, and mean nothing by it.
  return areaOf(runs) === data.length ? NO_RUNS : runs;
}
