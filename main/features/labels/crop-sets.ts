import { basename } from 'node:path';
import { NO_ADJUSTMENTS } from '../../../native/imaging/recipe';
import { InputError } from '../../../native/input-error';
import { classSpelling, MOST_CLASSES } from '../../../native/learning/classes';
import { hashInName, readResult } from '../../formats/stored-files';
import type { AnalysisResult } from '../../formats/analysis-result';
import type { Project } from '../../store/project';
import type { Core } from '../core';
import type { Failure } from '../micrographs/batch';
import { projectClasses } from '../micrographs/catalogue';
import { addAnalysis } from '../micrographs/records';
import { activeModel, addClasses, modelPath } from '../models/records';
import { currentRecipe } from '../recipes/records';
import { opinionsOn } from './label-index';
import { storeLabels } from './writing';

/** Adds class folders of crops as a set of labelled defects. Importing it again finishes an import that was interrupted. */
export function importCropSet(
  core: Core,
  project: Project,
  path: string,
  umPerPx: number | null,
): Promise<{ count: number; failures: Failure[] }> {
  return core.jobs.start('Importing crops', async (job) => {
    const { file, classes: folders, notes, failures } = await job.run('importCrops', { projectDir: project.dir, path });
    const known = projectClasses(project).map(({ name }) => name);
    const classes = folders.map(
      (folder) => known.find((name) => classSpelling(name) === classSpelling(folder)) ?? folder,
    );
    if (new Set([...known, ...classes]).size > MOST_CLASSES)
      throw new InputError(
        `That would make more than ${MOST_CLASSES} classes. Choose the folder that holds one folder for each class.`,
      );
    const model = activeModel(project);
    const pixel = umPerPx === null ? null : { umPerPx, aspect: 1 };
    const [predictions] = await job.run('predictAnalyses', {
      projectDir: project.dir,
      modelPath: modelPath(project, model),
      analyses: [{ id: 0, file, pixel }],
    });
    const { measurements } = await readResult<AnalysisResult>(project.dir, file);

    const name = basename(path);
    const earlier = project.all('micrographs').find(({ sha256 }) => sha256 === hashInName(file));
    const analysisId = project.change('crops.import', `Imported the crops in ${name}`, (writer) => {
      addClasses(project, writer, classes.filter(Boolean));
      if (earlier) return writer.update('micrographs', earlier.id, { removed: false }).analysisId;
      const row = writer.add('micrographs', {
        kind: 'crops',
        name,
        sha256: hashInName(file),
        file: null,
        width: 0,
        height: 0,
        fileScale: null,
        analysisId: 0,
        predictionId: null,
        partId: null,
        removed: false,
      });
      const summary = {
        examinedPx: 0,
        defectCount: classes.length,
        porosityPercent: null,
        porosityBand: null,
        threshold: null,
        smallestDefectPx: 1,
        isMask: true,
        notes,
      };
      const settings = {
        recipeId: currentRecipe(project).id,
        modelId: model.id,
        adjustments: NO_ADJUSTMENTS,
        scale: pixel && ({ ...pixel, origin: 'typed', detail: '' } as const),
      };
      return addAnalysis(writer, row.id, settings, { fileScale: null, pixel, summary, measurements, predictions }, file)
        .id;
    });
    const { byDefect } = opinionsOn(project, 'analysis', analysisId);
    const labels = classes.flatMap((className, index) =>
      className && !byDefect.has(index) ? [{ analysisId, index, class: className }] : [],
    );
    await storeLabels(project, labels, 'imported');
    return { count: labels.length, failures };
  });
}
