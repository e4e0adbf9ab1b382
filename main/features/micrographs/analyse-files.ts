// `porelens analyse`: a batch of images, with or without a project.
import { join, parse } from 'node:path';
import { pixelAreaUm2 } from '../../../native/imaging/image';
import type { Measurements } from '../../../native/imaging/measures';
import { NO_ADJUSTMENTS, RECIPE_PRESETS } from '../../../native/imaging/recipe';
import { FLAGS } from '../../../native/learning/predictions';
import { classOf, netPorosity } from '../../formats/defect-classes';
import type { ExportedMicrograph } from '../../formats/defect-table';
import { nameGiver, safeFileName } from '../../formats/folders';
import { readModel } from '../../formats/model-file';
import type { Project } from '../../store/project';
import type { AnalyseOutput } from '../../workers/analyse';
import { plural } from '../../../native/wording';
import type { Core } from '../core';
import { exportEntry, exportMicrographs } from '../exports/micrographs';
import { activeModel, storeModel } from '../models/records';
import { chooseRecipe, currentRecipe, recipeFor, type PresetName } from '../recipes/records';
import { eachFile, findImages, type Failure } from './batch';
import { entryOf, resultOf } from './catalogue';
import { importMicrographs } from './import';
import { reanalyse } from './reanalyse';
import { scaleUsed, type GivenScale } from './records';

interface AnalyseRequest {
  paths: string[];
  umPerPx?: number;
  preset?: PresetName;
  modelPath?: string;
  outDir?: string;
}

export interface AnalysedFile {
  file: string;
  umPerPx: number | null;
  scaleOrigin: string | null;
  porosityPercent: number | null;
  porosityBandPercent: [number, number] | null;
  relativeDensityPercent: number | null;
  examinedPx: number;
  examinedMm2: number | null;
  model: string | null;
  notes: string[];
  defects: {
    xPx: number;
    yPx: number;
    areaPx: number;
    areaUm2: number | null;
    class: string | null;
    confidence: number | null;
    flag: string | null;
    touchesEdge: boolean;
  }[];
}

export interface AnalysedFiles {
  micrographs: AnalysedFile[];
  failures: Failure[];
}

const givenScale = ({ umPerPx }: AnalyseRequest): GivenScale | null =>
  umPerPx ? { umPerPx, origin: 'typed', detail: 'command line' } : null;

export async function analyseLoose(core: Core, request: AnalyseRequest): Promise<AnalysedFiles> {
  const { outDir, modelPath = null, preset = 'default' } = request;
  // A damaged model is one fault, not one for each image.
  if (modelPath) await readModel(modelPath);
  const { files, failures } = await findImages(request.paths);
  const overlayNames = files.map((file) => safeFileName(parse(file).name)).map(nameGiver());
  return core.jobs.start(`Analysing ${plural(files.length, 'micrograph')}`, async (job) => {
    const batch = await eachFile(job, files, String, async (path, index) => {
      const output = await job.run('analyse', {
        path,
        umPerPx: request.umPerPx ?? null,
        recipe: RECIPE_PRESETS[preset],
        adjustments: NO_ADJUSTMENTS,
        modelPath,
        overlayPath: outDir && join(outDir, 'overlays', `${overlayNames[index]}.jpg`),
        allMeasures: outDir !== undefined,
        isAlone: files.length === 1,
      });
      const result = { measurements: output.measurements as Measurements, touchesEdge: output.touchesEdge };
      const model = output.predictions && output.modelName;
      return {
        name: path,
        sha256: null,
        scale: scaleUsed(output, givenScale(request)),
        summary: output.summary,
        classes: predictedClasses(output),
        recipe: preset,
        model,
        result,
      };
    });
    if (outDir)
      for (const format of ['csv', 'xlsx'] as const)
        await job.run('exportTables', { projectDir: '', entries: batch.results, outDir, format });
    return {
      micrographs: batch.results.map((entry) => describe(entry, entry.result)),
      failures: [...failures, ...batch.failures],
    };
  });
}

export async function analyseInto(core: Core, project: Project, request: AnalyseRequest): Promise<AnalysedFiles> {
  const scale = givenScale(request);
  const recipe = request.preset ? recipeFor(project, request.preset) : currentRecipe(project);
  if (project.all('micrographs').length === 0) chooseRecipe(project, recipe);
  const model = request.modelPath
    ? await storeModel(project, await readModel(request.modelPath), 'imported', 'defects')
    : activeModel(project);
  const { imported, failures } = await importMicrographs(core, project, { paths: request.paths, scale, recipe, model });

  const ids = [...new Set(imported.map(({ micrographId }) => micrographId))];
  const differing = ids.filter((id) => {
    const { analysis, model: used } = entryOf(project, id);
    return (
      (scale && scale.umPerPx !== analysis.scale?.umPerPx) ||
      (request.preset && recipe.id !== analysis.recipeId) ||
      (request.modelPath && used && used.id !== model.id)
    );
  });
  const revision = { scale: scale ?? undefined, recipeId: request.preset && recipe.id, modelId: model.id };
  if (differing.length > 0)
    failures.push(...(await reanalyse(core, project, differing, revision, 'Analysed again')).failures);
  if (request.outDir)
    failures.push(
      ...(await exportMicrographs(core, project, ids, request.outDir, ['csv', 'xlsx', 'overlays'])).failures,
    );

  const micrographs = [];
  for (const { file, micrographId, duplicateOf } of imported) {
    const entry = entryOf(project, micrographId);
    const described = describe({ ...exportEntry(project, entry), name: file }, await resultOf(project, entry.analysis));
    if (duplicateOf !== null)
      described.notes.push(`The project already holds this image as ${duplicateOf}, so it was not added again.`);
    micrographs.push(described);
  }
  return { micrographs, failures };
}

function predictedClasses({
  classNames,
  predictions,
  touchesEdge: { length },
}: AnalyseOutput): ExportedMicrograph['classes'] {
  return {
    names: classNames,
    labelled: new Int16Array(length).fill(-1),
    predicted: predictions ? new Int16Array(predictions.classes) : new Int16Array(length).fill(-1),
    confidences: predictions?.confidences ?? new Float32Array(length),
    flags: predictions?.flags ?? new Uint8Array(length),
  };
}

function describe(
  { name, scale, summary, classes, model }: Omit<ExportedMicrograph, 'result'>,
  { measurements, touchesEdge }: Awaited<ReturnType<ExportedMicrograph['result']>>,
): AnalysedFile {
  const { xPx, yPx, areaPx } = measurements;
  const porosityPercent = netPorosity(summary, classes, areaPx);
  const pixelUm2 = scale && pixelAreaUm2(scale);
  const rounded = (value: number): number => Math.round(value * 1000) / 1000;
  return {
    file: name,
    umPerPx: scale?.umPerPx ?? null,
    scaleOrigin: scale?.origin ?? null,
    porosityPercent,
    porosityBandPercent: summary.porosityBand,
    relativeDensityPercent: porosityPercent === null ? null : 100 - porosityPercent,
    examinedPx: summary.examinedPx,
    examinedMm2: pixelUm2 && (summary.examinedPx * pixelUm2) / 1e6,
    model,
    notes: [...summary.notes],
    defects: Array.from(areaPx, (area, i) => ({
      xPx: rounded(xPx[i]),
      yPx: rounded(yPx[i]),
      areaPx: area,
      areaUm2: pixelUm2 && area * pixelUm2,
      class: classes.names[classOf(classes, i)] ?? null,
      confidence: classes.labelled[i] >= 0 ? 1 : classes.predicted[i] >= 0 ? rounded(classes.confidences[i]) : null,
      flag: FLAGS[classes.flags[i]],
      touchesEdge: touchesEdge[i] === 1,
    })),
  };
}
