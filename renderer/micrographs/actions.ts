import { plural } from '../../native/wording';
import { commands, showDone, type Inputs } from '../shared/api';
import { pickFolder, pickPaths } from '../shared/pick';
import { showProblems } from '../shared/Problems';
import { select } from '../shared/selection';

export async function importPaths(paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const { imported, failures } = await commands.micrographs.import.mutate(paths);
  const added = imported.filter(({ duplicateOf }) => duplicateOf === null);
  const repeats = imported.flatMap(({ file, duplicateOf }) =>
    duplicateOf === null ? [] : [{ file, message: `The project already holds this image as ${duplicateOf}.` }],
  );
  if (added.length === 1) select({ micrographId: added[0].micrographId, defect: null });
  showProblems([...failures, ...repeats], `${plural(added.length, 'micrograph')} added.`);
}

export async function addFiles(): Promise<void> {
  await importPaths(
    await pickPaths({
      title: 'Add micrographs',
      kind: 'files',
      extensions: ['tif', 'tiff', 'png', 'jpg', 'jpeg', 'bmp'],
    }),
  );
}

export async function addFolder(): Promise<void> {
  await importPaths(await pickPaths({ title: 'Add a folder of micrographs', kind: 'folder' }));
}

export async function adjust(
  ids: number[],
  adjustments: Inputs['micrographs']['adjust']['adjustments'],
): Promise<void> {
  showProblems((await commands.micrographs.adjust.mutate({ ids, adjustments })).failures);
}

export async function exportResults(
  ids: number[],
  formats: Inputs['exports']['micrographs']['formats'],
): Promise<void> {
  const outDir = await pickFolder('Export to a folder');
  if (!outDir) return;
  showProblems((await commands.exports.micrographs.mutate({ ids, outDir, formats })).failures);
  showDone(`Exported to ${outDir}`);
}
