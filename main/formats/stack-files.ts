import { readFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { groupBy } from '../../native/group-by';
import { InputError } from '../../native/input-error';
import { filesIn, IMAGE_NAME, isFolder } from './folders';
import { decodeText } from './table';

const NUMBERED = /^(.*?)(\d+)(\D*)$/;

/** The slices of a folder, in order. The largest numbered series is the stack, and must have no gap. */
export async function sliceFiles(folder: string): Promise<{ files: string[]; passedOver: string[] }> {
  const images = await filesIn(folder, IMAGE_NAME, 0);
  if (images.length === 0) throw new InputError(`“${folder}” holds no slices.`);
  const parts = images.map((path) => ({ path, match: NUMBERED.exec(basename(path)) }));
  const series = [
    ...groupBy(parts, ({ path, match }) => (match ? `${match[1]}#${match[3]}`.toLowerCase() : path)).values(),
  ].reduce((a, b) => (b.length > a.length ? b : a));
  if (series.length === 1 && images.length > 1)
    throw new InputError('The slices’ names must differ only in a number, which gives their order.');
  const numbers = series.map(({ match }) => Number(match?.[2]));
  const step = Math.min(...numbers.slice(1).map((number, i) => number - numbers[i]));
  const gap = numbers.findIndex(
    (number, i) => i > 0 && (step === 0 ? number === numbers[i - 1] : number - numbers[i - 1] !== step),
  );
  if (gap > 0) {
    const [before, after] = [series[gap - 1], series[gap]].map(({ path }) => basename(path));
    throw new InputError(
      step === 0
        ? `${before} and ${after} have the same number.`
        : `Slice ${numbers[gap - 1] + step} is missing, between ${before} and ${after}.`,
    );
  }
  const files = series.map(({ path }) => path);
  return { files, passedOver: images.filter((path) => !files.includes(path)).map((path) => basename(path)) };
}

/** The voxel size in a phoenix or Nikon settings file beside the slices. */
export async function voxelSizeBeside(path: string): Promise<number | null> {
  for (const file of await filesIn((await isFolder(path)) ? path : dirname(path), /\.(pca|xtekct)$/i, 0)) {
    const millimetres = Number(
      /^\s*VoxelSizeX\s*=\s*(\S+)/im.exec(decodeText(await readFile(file)))?.[1].replace(',', '.'),
    );
    if (millimetres > 0) return 1000 * millimetres;
  }
  return null;
}
