import { classify } from '../../native/learning/model';
import { sum } from '../../native/statistics/summary';
import { poreFeatures, type TypeRule } from '../../native/volume/pores';
import { IMAGE_NAME, isFolder } from '../formats/folders';
import { previewOf, type Mapping, type TablePreview } from '../formats/mapping';
import { guessPoreMapping, PORE_FIELDS, readPores } from '../formats/pore-table';
import type { ScanResult, ScanSummary, StackLink } from '../formats/scan-result';
import { voxelSizeBeside } from '../formats/stack-files';
import { hashFile, readResult, storeOriginal, storeResult } from '../formats/stored-files';
import { readTable } from '../formats/table';
import type { Report } from './tasks';

const isStack = async (path: string): Promise<boolean> => IMAGE_NAME.test(path) || isFolder(path);

/** A table's columns for the mapper, or null for a stack, with the voxel size if a file beside it has one. */
export async function previewPoreTable({
  path,
  sheet,
}: {
  path: string;
  sheet?: string;
}): Promise<{ table: TablePreview | null; voxelUm: number | null }> {
  if (await isStack(path)) return { table: null, voxelUm: await voxelSizeBeside(path) };
  const table = await readTable(path, sheet);
  return { table: previewOf(table, PORE_FIELDS, guessPoreMapping(table)), voxelUm: null };
}

export interface ScanRequest {
  path: string;
  sheet?: string;
  mapping?: Mapping;
  unit?: string;
  voxelUm?: number | null;
  /** Where to store it. Without, the pores are sent back. */
  projectDir?: string;
}

interface ReadScan {
  summary: ScanSummary;
  result: ScanResult | null;
  stored: { sha256: string; file: string; original: string | null; stack: StackLink | null } | null;
}

export async function readScan(request: ScanRequest, report: Report): Promise<ReadScan> {
  const { path, projectDir } = request;
  if (await isStack(path)) {
    const { hashStack, keepStack, readStack } = await import('./stacks');
    const { result, summary, link } = await readStack(path, request.voxelUm ?? null, report);
    if (!projectDir) return { summary, result: { pores: result.pores }, stored: null };
    const sha256 = await hashStack(path);
    const stack = { ...link, path: await keepStack(projectDir, path, sha256) };
    return {
      summary,
      result: null,
      stored: { sha256, file: await storeResult(projectDir, result), original: null, stack },
    };
  }
  const table = await readTable(path, request.sheet);
  const { pores, notes, ...facts } = readPores(table, request.mapping ?? guessPoreMapping(table), request);
  notes.push('A table does not say how large the part is, so there is no porosity figure.');
  const summary = {
    ...facts,
    notes,
    count: pores.volumeMm3.length,
    totalVolumeMm3: sum(pores.volumeMm3),
    porosityPercent: null,
    partVolumeMm3: null,
  };
  if (!projectDir) return { summary, result: { pores }, stored: null };
  const sha256 = await hashFile(path);
  return {
    summary,
    result: null,
    stored: {
      sha256,
      file: await storeResult(projectDir, { pores }),
      original: await storeOriginal(projectDir, path, sha256),
      stack: null,
    },
  };
}

/** A 3D model's class for each pore, or null for a scan that lacks one of its measures. */
export async function classifyPores({
  projectDir,
  modelPath,
  file,
  rule,
}: {
  projectDir: string;
  modelPath: string;
  file: string;
  rule: TypeRule;
}): Promise<Uint8Array | null> {
  const [{ loadModel }, { inThreads }] = await Promise.all([import('./models'), import('./threads')]);
  const [{ classifier }, { pores }] = await Promise.all([
    loadModel(modelPath),
    readResult<ScanResult>(projectDir, file),
  ]);
  const columns = poreFeatures(pores, rule);
  if (classifier.inputs.names.some((name) => !(name in columns) || columns[name].some(Number.isNaN))) return null;
  return (
    await classify(classifier, { count: pores.volumeMm3.length, columns, areShapes: false, umPerPx: null }, inThreads)
  ).classes;
}
