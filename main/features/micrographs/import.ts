import { basename } from 'node:path';
import { NO_ADJUSTMENTS } from '../../../native/imaging/recipe';
import type { Project } from '../../store/project';
import type { ModelRow, RecipeRow } from '../../store/tables';
import { plural } from '../../../native/wording';
import type { Core } from '../core';
import { activeModel, modelPath } from '../models/records';
import { currentRecipe } from '../recipes/records';
import { eachFile, findImages, type Failure } from './batch';
import { addAnalysis, type GivenScale } from './records';

interface ImportRequest {
  paths: string[];
  scale?: GivenScale | null;
  recipe?: RecipeRow;
  model?: ModelRow;
}

interface Imported {
  file: string;
  micrographId: number;
  /** The name under which the project already held the same image. */
  duplicateOf: string | null;
}

/** Imports in flight, by hash, so that a second copy of a file waits for the first. */
const arriving = (): Map<string, Promise<number>> => new Map();

/** Analyses each image and, only once that has worked, adds it to the project. */
export async function importMicrographs(
  core: Core,
  project: Project,
  request: ImportRequest,
): Promise<{ imported: Imported[]; failures: Failure[] }> {
  const { scale = null, recipe = currentRecipe(project), model = activeModel(project) } = request;
  const { files, failures } = await findImages(request.paths);
  const batch = await core.jobs.start(`Analysing ${plural(files.length, 'micrograph')}`, (job) => {
    const add = async (path: string, sha256: string): Promise<number> => {
      const settings = { recipeId: recipe.id, modelId: model.id, scale, adjustments: NO_ADJUSTMENTS };
      const { stored, ...output } = await job.run('analyse', {
        path,
        umPerPx: scale?.umPerPx ?? null,
        recipe: recipe.settings,
        adjustments: NO_ADJUSTMENTS,
        modelPath: modelPath(project, model),
        store: { projectDir: project.dir, sha256, isNew: true },
        isAlone: files.length === 1,
      });
      const { width, height, fileScale } = output;
      const name = basename(path);
      return project.change('micrograph.import', `Imported ${name}`, (writer) => {
        const row = {
          kind: 'image',
          name,
          sha256,
          file: stored.original,
          width,
          height,
          fileScale,
          analysisId: 0,
          predictionId: null,
          partId: null,
          removed: false,
        } as const;
        return addAnalysis(writer, writer.add('micrographs', row).id, settings, output, stored.result).micrographId;
      });
    };

    return eachFile(job, files, String, async (file): Promise<Imported> => {
      const sha256 = await job.run('hash', file);
      const pending = project.memo(arriving);
      const knownId =
        project.all('micrographs').find((micrograph) => micrograph.sha256 === sha256)?.id ?? pending.get(sha256);
      if (knownId === undefined) {
        const adding = add(file, sha256).finally(() => pending.delete(sha256));
        pending.set(sha256, adding);
        return { file, micrographId: await adding, duplicateOf: null };
      }
      const { id, name, removed } = project.get('micrographs', await knownId);
      if (removed)
        project.change('micrograph.restore', `Restored ${name}`, (writer) =>
          writer.update('micrographs', id, { removed: false }),
        );
      return { file, micrographId: id, duplicateOf: removed ? null : name };
    });
  });
  return { imported: batch.results, failures: [...failures, ...batch.failures] };
}
