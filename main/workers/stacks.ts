import { copyFile, mkdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { greyRange, toEightBit, type Samples } from '../../native/imaging/eight-bit';
import { gaussianBlur, thresholdRuns } from '../../native/imaging/passes';
import { RunWriter, translate } from '../../native/imaging/runs';
import { greyHistogram } from '../../native/imaging/threshold';
import { InputError } from '../../native/input-error';
import { concatenate } from '../../native/parallel';
import { range, sum } from '../../native/statistics/summary';
import { analyseStack, type StackSize } from '../../native/volume/stack';
import { chooseStackThreshold } from '../../native/volume/stack-threshold';
import { plural } from '../../native/wording';
import { explain } from '../formats/file-errors';
import { isFolder } from '../formats/folders';
import { decodeSamples } from '../formats/image';
import { scaleFromTags } from '../formats/image-scale';
import { openImage, type ImageSource } from '../formats/image-source';
import type { ScanResult, ScanSummary, StackLink } from '../formats/scan-result';
import { sliceFiles, voxelSizeBeside } from '../formats/stack-files';
import { hashFile, moveIntoPlace, sha256, UNFINISHED_SUFFIX } from '../formats/stored-files';
import type { Report } from './tasks';
import { inThreads } from './threads';

const SAMPLED_SLICES = 24;
const SAMPLES_PER_SLICE = 250_000;
const READ_AHEAD = 4;
const MOST_VOXELS = 1e11;
const MOST_RUNS = 100e6;
/** In a grey stack, fewer voxels than this are noise. */
const NOISE_FLOOR_VOXELS = 8;
const LARGEST_COPIED_BYTES = 500e6;

interface Stack extends StackSize {
  files: string[];
  notes: string[];
  first: ImageSource;
  read(slice: number): Promise<Samples>;
}

async function openStack(path: string): Promise<Stack> {
  const { files, passedOver } = (await isFolder(path)) ? await sliceFiles(path) : { files: [path], passedOver: [] };
  const first = await openImage(files[0]);
  const { width, height, depth } = first;
  const slices = files.length > 1 ? files.length : first.pages;
  if (width * height * slices > MOST_VOXELS)
    throw new InputError('The stack is over the limit of 100 billion voxels. Crop or bin it.');
  const read = async (slice: number): Promise<Samples> => {
    try {
      const source = await (files.length > 1 ? openImage(files[slice]) : openImage(files[0], slice));
      if (source.width !== width || source.height !== height)
        throw new InputError(`It is ${source.width} × ${source.height}, and the first slice is ${width} × ${height}.`);
      if (source.depth !== depth) throw new InputError('It has another bit depth than the first slice.');
      return await decodeSamples(source);
    } catch (error) {
      throw new InputError(`${files.length > 1 ? basename(files[slice]) : `Page ${slice + 1}`}: ${explain(error)}`);
    }
  };
  const notes =
    passedOver.length > 0
      ? [`Passed over ${plural(passedOver.length, 'image')} outside the series, such as ${passedOver[0]}.`]
      : [];
  return { width, height, slices, files, notes, first, read };
}

export async function readStack(
  path: string,
  givenVoxelUm: number | null,
  report: Report,
): Promise<{ result: ScanResult; summary: ScanSummary; link: StackLink }> {
  const stack = await openStack(path);
  const { width, height, slices, notes } = stack;
  const voxelUm = givenVoxelUm ?? (await voxelSizeBeside(path)) ?? scaleFromTags(await stack.first.tags())?.umPerPx;
  if (!voxelUm)
    throw new InputError(
      'The slices state no voxel size, and no .pca or .xtekct file lies beside them. Give the voxel size (--voxel-um).',
    );

  const sampled: Samples[] = [];
  const step = Math.ceil((width * height) / SAMPLES_PER_SLICE) | 1;
  for (const slice of new Set(range(SAMPLED_SLICES).map((i) => Math.floor(((i + 0.5) * slices) / SAMPLED_SLICES)))) {
    const samples = await stack.read(slice);
    sampled.push(samples.slice(0, Math.floor(samples.length / step)).map((_, i) => samples[i * step]));
  }
  const sample = concatenate(sampled[0].constructor as new (length: number) => Samples, sampled);
  const greys = greyRange(sample);
  const { limit, isBinary, isNoisy } = chooseStackThreshold(
    greyHistogram({ width: sample.length, height: 1, data: toEightBit(sample, greys) }),
  );
  if (isNoisy) notes.push('The slices are noisy, so each was blurred before the threshold.');

  const dark = new RunWriter();
  const reading = new Map<number, Promise<Samples>>();
  for (let slice = 0, runCount = 0; slice < slices; slice++) {
    for (let ahead = slice + reading.size; ahead < Math.min(slices, slice + READ_AHEAD); ahead++) {
      const samples = stack.read(ahead);
      // Its failure is met in its turn.
      samples.catch(() => undefined);
      reading.set(ahead, samples);
    }
    const image = { width, height, data: toEightBit(await (reading.get(slice) ?? stack.read(slice)), greys) };
    reading.delete(slice);
    const [runs] = thresholdRuns(isNoisy ? gaussianBlur(image) : image, [{ limit }]);
    if ((runCount += runs.length / 3) > MOST_RUNS)
      throw new InputError('The stack is too noisy to tell pores from metal. Filter it first.');
    dark.append(translate(runs, 0, slice * (height + 1)));
    report({ done: slice, total: slices, detail: 'Reading slices' });
  }

  const result = await analyseStack(dark.finish(), stack, voxelUm / 1000, isBinary ? 1 : NOISE_FLOOR_VOXELS, inThreads);
  const [totalVolumeMm3, partVolumeMm3] = [sum(result.pores.volumeMm3), sum(result.partVoxels) * (voxelUm / 1000) ** 3];
  if (slices === 1)
    notes.push('One slice has no depth. Its porosity is an area fraction, and its volumes and types mean little.');
  const count = result.pores.volumeMm3.length;
  return {
    result,
    summary: {
      source: 'Stack',
      count,
      totalVolumeMm3,
      partVolumeMm3,
      porosityPercent: (100 * totalVolumeMm3) / partVolumeMm3,
      voxelUm,
      surfaceMethod: 'voxel-faces',
      notes,
    },
    link: { path, width, height, slices, range: greys },
  };
}

export async function hashStack(path: string): Promise<string> {
  const hashes = [];
  for (const file of (await isFolder(path)) ? (await sliceFiles(path)).files : [path])
    hashes.push(await hashFile(file));
  return sha256(hashes.join());
}

/** Copies a small stack into the project and returns its path from there. A large one stays where it is. */
export async function keepStack(projectDir: string, path: string, hash: string): Promise<string> {
  const { files } = await openStack(path);
  if (sum(await Promise.all(files.map(async (file) => (await stat(file)).size))) > LARGEST_COPIED_BYTES) return path;
  const folder = join(projectDir, 'files', hash);
  await mkdir(folder + UNFINISHED_SUFFIX, { recursive: true });
  for (const file of files) await copyFile(file, join(folder + UNFINISHED_SUFFIX, basename(file)));
  await rm(folder, { recursive: true, force: true });
  await moveIntoPlace(folder + UNFINISHED_SUFFIX, folder);
  return `files/${hash}`;
}

let viewed: { path: string; stack: Stack } | undefined;

export async function stackSlice({ link, slice }: { link: StackLink; slice: number }): Promise<Uint8Array> {
  if (viewed?.path !== link.path) viewed = { path: link.path, stack: await openStack(link.path) };
  const data = toEightBit(await viewed.stack.read(slice), link.range);
  return sharp(data, { raw: { width: link.width, height: link.height, channels: 1 } })
    .toColourspace('b-w')
    .resize(2048, 2048, { fit: 'inside', withoutEnlargement: true })
    .jpeg({ quality: 90 })
    .toBuffer();
}
