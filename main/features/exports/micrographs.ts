import { join, parse } from 'node:path';
import { UNCLASSIFIED } from '../../../native/learning/class-styles';
import { classOf } from '../../formats/defect-classes';
import { nameGiver, safeFileName } from '../../formats/folders';
import type { Project } from '../../store/project';
import type { ExportEntry, StoredOverlay } from '../../workers/exports';
import type { Core } from '../core';
import { eachFile, type Failure } from '../micrographs/batch';
import { entryOf, projectClasses, type Entry } from '../micrographs/catalogue';
import { modelTitle } from '../models/records';
import { recipeTitle } from '../recipes/records';

export const EXPORT_FORMATS = ['csv', 'xlsx', 'overlays'] as const;

export function exportEntry(project: Project, { micrograph, analysis, model, classes }: Entry): ExportEntry {
  const { scale, summary, file } = analysis;
  const recipe = recipeTitle(project.get('recipes', analysis.recipeId));
  return {
    name: micrograph.name,
    sha256: micrograph.sha256,
    scale,
    summary,
    classes,
    recipe,
    model: model && modelTitle(model),
    result: file,
  };
}

function storedOverlay(project: Project, { micrograph, analysis, classes }: Entry): StoredOverlay {
  const styles = projectClasses(project);
  const colours = Array.from(
    analysis.areasPx,
    (_, defect) => (styles[classOf(classes, defect)] ?? UNCLASSIFIED).colour,
  );
  return { projectDir: project.dir, file: micrograph.file ?? '', resultFile: analysis.file, colours };
}

export function exportMicrographs(
  core: Core,
  project: Project,
  ids: number[],
  outDir: string,
  formats: (typeof EXPORT_FORMATS)[number][],
): Promise<{ failures: Failure[] }> {
  const entries = ids.map((id) => entryOf(project, id));
  return core.jobs.start('Exporting', async (job) => {
    const tables = formats.filter((format) => format !== 'overlays');
    await Promise.all(
      tables.map((format) =>
        job.run('exportTables', {
          projectDir: project.dir,
          entries: entries.map((entry) => exportEntry(project, entry)),
          outDir,
          format,
        }),
      ),
    );
    const names = entries.map(({ micrograph }) => safeFileName(parse(micrograph.name).name)).map(nameGiver());
    const { failures } = await eachFile(
      job,
      formats.includes('overlays') ? entries : [],
      ({ micrograph }) => micrograph.name,
      (entry, index) =>
        job.run('exportOverlay', {
          ...storedOverlay(project, entry),
          outPath: join(outDir, 'overlays', `${names[index]}.jpg`),
        }),
    );
    return { failures };
  });
}
