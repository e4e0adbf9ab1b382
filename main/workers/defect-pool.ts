// Every defect of a project as rows of features, kept between rounds of live learning.
import { chooseInputs, featuresOf, needsScale, type Inputs } from '../../native/learning/inputs';
import { shapeSubjects } from '../../native/learning/subjects';
import { defectInRow, defectRows, firstRows, type DefectKey } from '../../native/learning/defect-rows';
import { newMatrix, stackRows, type Matrix } from '../../native/learning/matrix';
import { classifierFeatures, classProbabilities, predictionsFrom } from '../../native/learning/model';
import { emptyMeasurements } from '../../native/imaging/measures';
import { concatenate } from '../../native/parallel';
import { serially } from '../../native/thread-tasks';
import type { AnalysisResult } from '../formats/analysis-result';
import { readResult } from '../formats/stored-files';
import type { AnalysisRef } from './labelled';
import { loadModel, subjectsOf } from './models';
import { inThreads } from './threads';

export interface PoolRequest {
  projectDir: string;
  analyses: AnalysisRef[];
  /** The active model. */
  modelPath: string;
}

interface Part {
  features: Matrix;
  /** By the active model, over its own classes; zeros where it cannot be applied. */
  base: Matrix;
  novelty: Float32Array;
  areasPx: Float32Array;
}

export interface DefectPool extends Part {
  inputs: Inputs;
  baseClasses: string[];
  /** The first row of each analysis. */
  offsets: Map<number, number>;
  keyOf(row: number): DefectKey;
}

let parts = new Map<string, Part>();
let last: { signature: string; pool: DefectPool } | undefined;

export async function loadPool({ projectDir, analyses, modelPath }: PoolRequest): Promise<DefectPool> {
  const inputs = {
    ...chooseInputs('shape', shapeSubjects(emptyMeasurements(0), null)),
    inMicrometres: analyses.every(({ pixel }) => pixel),
  };
  const names = analyses.map(({ file, pixel }) => [file, pixel?.umPerPx, inputs.inMicrometres, modelPath].join());
  const signature = analyses.map(({ id }, i) => `${id} ${names[i]}`).join();
  if (last?.signature === signature) return last.pool;

  const { classifier } = await loadModel(modelPath);
  const fresh = new Map<string, Part>();
  for (const [i, { file, pixel }] of analyses.entries()) {
    let part = parts.get(names[i]);
    if (!part) {
      const subjects = subjectsOf(await readResult<AnalysisResult>(projectDir, file), pixel, classifier.inputs);
      part = {
        features: featuresOf(inputs, subjects),
        base: newMatrix(subjects.count, classifier.classes.length),
        novelty: new Float32Array(subjects.count),
        areasPx: new Float32Array(subjects.columns.areaPx ?? []),
      };
      if (pixel || !needsScale(classifier.inputs)) {
        const own = classifierFeatures(classifier, subjects);
        part.base = await classProbabilities(classifier, own, subjects.count > 10_000 ? inThreads : serially);
        part.novelty = predictionsFrom(classifier, subjects, own, part.base).novelty;
      }
    }
    fresh.set(names[i], part);
  }
  parts = fresh;

  const ordered = names.flatMap((name) => fresh.get(name) ?? []);
  const rows = defectRows(analyses.map(({ id }, i) => ({ id, count: ordered[i].features.rows })));
  const joined = (column: 'novelty' | 'areasPx'): Float32Array =>
    concatenate(
      Float32Array,
      ordered.map((part) => part[column]),
    );
  const pool: DefectPool = {
    inputs,
    baseClasses: classifier.classes,
    features: stackRows(
      ordered.map(({ features }) => features),
      inputs.names.length,
    ),
    base: stackRows(
      ordered.map(({ base }) => base),
      classifier.classes.length,
    ),
    novelty: joined('novelty'),
    areasPx: joined('areasPx'),
    offsets: firstRows(rows),
    keyOf: (row) => defectInRow(rows, row),
  };
  last = { signature, pool };
  return pool;
}
