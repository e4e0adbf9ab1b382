import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { shapeAt } from '../../native/imaging/components';
import { PAPER_UM_PER_PX, WINDOW_PX } from '../../native/imaging/defect-window';
import { momentsOf } from '../../native/imaging/geometry';
import { paintRuns } from '../../native/imaging/rasterise';
import { boundsOf, NO_RUNS, rescale, translate } from '../../native/imaging/runs';
import { InputError } from '../../native/input-error';
import type { AnalysisResult } from '../formats/analysis-result';
import { readFeatureTable, type Source } from '../formats/feature-table';
import { nameGiver, safeFileName } from '../formats/folders';
import { readResult, storeResult } from '../formats/stored-files';
import type { LabelledAnalysis } from './labelled';
import { readCropFolder } from './sources';
import type { Report } from './tasks';

export async function importCrops(
  { projectDir, path }: { projectDir: string; path: string },
  report: Report,
): Promise<Pick<Source, 'classes' | 'notes' | 'failures'> & { file: string }> {
  const { defects, measurements, ids, groups, classes, notes, failures } = await readCropFolder(path, report);
  if (ids.length === 0) throw new InputError(`No crop could be read. ${failures[0].message}`);
  const result: AnalysisResult = {
    examined: NO_RUNS,
    defects,
    measurements,
    touchesEdge: new Uint8Array(ids.length),
    greyScale: null,
    crops: { ids, groups },
  };
  return { file: await storeResult(projectDir, result), classes, notes, failures };
}

/** White on black in the paper's window, one folder a class. Defects with a scale are redrawn at the paper's pixel size. */
export async function exportCrops(
  {
    projectDir,
    outDir,
    analyses,
  }: { projectDir: string; outDir: string; analyses: (LabelledAnalysis & { name: string })[] },
  report: Report,
): Promise<void> {
  const unique = nameGiver();
  for (const [done, { file, pixel, name, defects, classes }] of analyses.entries()) {
    report({ done, total: analyses.length });
    const result = await readResult<AnalysisResult>(projectDir, file);
    const stem = unique(safeFileName(name));
    for (const [i, defect] of defects.entries()) {
      const own = shapeAt(result.defects, defect);
      const redrawn = pixel
        ? rescale(own, pixel.umPerPx / PAPER_UM_PER_PX, (pixel.umPerPx * pixel.aspect) / PAPER_UM_PER_PX)
        : own;
      const shape = redrawn.length > 0 ? redrawn : Int32Array.of(0, 0, 1);
      const [{ x, y }, box] = [momentsOf(shape), boundsOf(shape)];
      // A defect that exceeds the window gets a larger one, and is never cut.
      const half = Math.max(
        WINDOW_PX / 2,
        Math.ceil(Math.max(x - box.left, box.right - x, y - box.top, box.bottom - y)) + 2,
      );
      const pixels = new Uint8Array(4 * half * half);
      paintRuns(pixels, 2 * half, translate(shape, half - Math.round(x), half - Math.round(y)), 255);
      const folder = join(outDir, safeFileName(classes[i]));
      await mkdir(folder, { recursive: true });
      await sharp(pixels, { raw: { width: 2 * half, height: 2 * half, channels: 1 }, limitInputPixels: false })
        .toColourspace('b-w')
        .toFile(
          join(
            folder,
            `${result.crops?.groups ? `${stem}-${safeFileName(result.crops.groups[defect])}` : stem}_${defect + 1}.png`,
          ),
        );
    }
  }
}

export async function importFeatureTable({
  projectDir,
  path,
}: {
  projectDir: string;
  path: string;
}): Promise<{ file: string; count: number; notes: string[] }> {
  const source = await readFeatureTable(path);
  return { file: await storeResult(projectDir, source), count: source.subjects.count, notes: source.notes };
}
