import { explain } from '../../formats/file-errors';
import { filesIn, IMAGE_NAME, isFolder } from '../../formats/folders';
import type { Job } from '../../jobs/jobs';

export interface Failure {
  file: string;
  message: string;
}

/** The files that were named, and the images in the folders that were named. */
export async function findImages(paths: string[]): Promise<{ files: string[]; failures: Failure[] }> {
  const files: string[][] = [];
  const failures: Failure[] = [];
  for (const path of paths) {
    try {
      const found = (await isFolder(path)) ? await filesIn(path, IMAGE_NAME) : [path];
      if (found.length === 0)
        failures.push({ file: path, message: 'The folder holds no TIFF, PNG, JPEG or BMP image.' });
      files.push(found);
    } catch (error) {
      failures.push({ file: path, message: explain(error) });
    }
  }
  return { files: [...new Set(files.flat())], failures };
}

/** Works through a batch in which one bad file never stops the rest. Results and failures keep the order of the items. */
export async function eachFile<Item, Result>(
  job: Job,
  items: readonly Item[],
  nameOf: (item: Item) => string,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<{ results: Result[]; failures: Failure[] }> {
  const results: [Result][] = [];
  const failures: [Failure][] = [];
  await job.each(items, async (item, index) => {
    try {
      results[index] = [await work(item, index)];
    } catch (error) {
      if (job.signal.aborted) throw error;
      failures[index] = [{ file: nameOf(item), message: explain(error) }];
    }
  });
  return { results: results.flat(), failures: failures.flat() };
}
