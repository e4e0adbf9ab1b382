import { join } from 'node:path';
import type { AnalysisResult } from '../formats/analysis-result';
import { defectSheet, micrographSheet, type ExportedMicrograph } from '../formats/defect-table';
import { decodeGrey } from '../formats/image';
import { openImage } from '../formats/image-source';
import { drawOverlay, type Overlay } from '../formats/overlay';
import { readResult, storedPath, writeWhole } from '../formats/stored-files';
import { writeCsv } from '../formats/table-export';
import { writeWorkbook } from '../formats/workbook';

/** Larger overlays open in few viewers. */
const LONGEST_OVERLAY_PX = 6000;

/** A micrograph with its measures, or with the name of the stored file that has them. */
export type ExportEntry = Omit<ExportedMicrograph, 'result'> & {
  result: string | Awaited<ReturnType<ExportedMicrograph['result']>>;
};

export function withResults(projectDir: string, entries: ExportEntry[]): ExportedMicrograph[] {
  return entries.map(({ result, ...entry }) => ({
    ...entry,
    result: () =>
      typeof result === 'string' ? readResult<AnalysisResult>(projectDir, result) : Promise.resolve(result),
  }));
}

/** Writes micrographs.csv and defects.csv, or both as the sheets of results.xlsx. Returns their paths. */
export async function exportTables(input: {
  projectDir: string;
  entries: ExportEntry[];
  outDir: string;
  format: 'csv' | 'xlsx';
}): Promise<string[]> {
  const micrographs = withResults(input.projectDir, input.entries);
  const sheets = [await micrographSheet(micrographs), defectSheet(micrographs)];
  if (input.format === 'xlsx') {
    await writeWorkbook(join(input.outDir, 'results.xlsx'), sheets);
    return [join(input.outDir, 'results.xlsx')];
  }
  const paths = sheets.map(({ name }) => join(input.outDir, `${name.toLowerCase()}.csv`));
  for (const [index, sheet] of sheets.entries()) await writeCsv(paths[index], sheet);
  return paths;
}

export async function writeOverlay(path: string, overlay: Overlay): Promise<void> {
  const picture = await drawOverlay(overlay, LONGEST_OVERLAY_PX);
  await writeWhole(path, (unfinished) => picture.jpeg({ quality: 92, chromaSubsampling: '4:4:4' }).toFile(unfinished), {
    sync: false,
  });
}

export interface StoredOverlay {
  projectDir: string;
  file: string;
  resultFile: string;
  colours: string[];
}

async function loadOverlay({ projectDir, file, resultFile, colours }: StoredOverlay): Promise<Overlay> {
  const [image, result] = await Promise.all([
    openImage(storedPath(projectDir, file)).then((source) => decodeGrey(source)),
    readResult<AnalysisResult>(projectDir, resultFile),
  ]);
  return { image, examined: result.examined, defects: result.defects, colours };
}

export async function exportOverlay(input: StoredOverlay & { outPath: string }): Promise<void> {
  await writeOverlay(input.outPath, await loadOverlay(input));
}
