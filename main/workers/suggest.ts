// Live learning, in a process of its own that keeps the project's features in memory.
import { constants, setPriority } from 'node:os';
import { neverTrains } from '../../native/learning/classes';
import type { DefectKey } from '../../native/learning/defect-rows';
import { explain, type Explanation } from '../../native/learning/explanation';
import { needsScale } from '../../native/learning/inputs';
import { pickSubjects } from '../../native/learning/subjects';
import { LEARNERS } from '../../native/learning/learners';
import { blend, mostInformative, probablyMislabelled } from '../../native/learning/live';
import { mostLikely, newMatrix, pickRows, rowOf, squaredDistance, type Matrix } from '../../native/learning/matrix';
import {
  classifierFeatures,
  classProbabilities,
  fitOnFeatures,
  noveltyOf,
  type Classifier,
} from '../../native/learning/model';
import { FEWEST_SHAPE_PX, NO_CLASS } from '../../native/learning/predictions';
import { flatten } from '../../native/learning/projection';
import { applyScaling, standardScaling } from '../../native/learning/scaling';
import { sortedOrder } from '../../native/statistics/order';
import { seededRandom, shuffled } from '../../native/statistics/random';
import { argMax, range } from '../../native/statistics/summary';
import { serially } from '../../native/thread-tasks';
import { readResult } from '../formats/stored-files';
import { loadPool, type DefectPool, type PoolRequest } from './defect-pool';
import type { LabelledAnalysis } from './labelled';
import { loadModel, subjectsOf } from './models';
import { inThreads } from './threads';

const SEED = 1;
const INFORMATIVE = 40;
const QUEUE_LENGTH = 500;
const MOST_MAPPED = 6000;
const NEAREST = 4;

export interface LiveRequest extends PoolRequest {
  analyses: LabelledAnalysis[];
}

export interface Suggestions {
  names: string[];
  /** For every defect, in the order of the analyses. */
  classes: Uint8Array;
  confidences: Float32Array;
  informative: DefectKey[];
  unfamiliar: DefectKey[];
  mislabelled: (DefectKey & { likelier: string })[];
  learnedFrom: number;
}

let learned: Classifier | undefined;

function labelsIn(pool: DefectPool, analyses: LabelledAnalysis[]): { row: number; name: string }[] {
  return analyses.flatMap(({ id, defects, classes }) =>
    defects.map((defect, i) => ({ row: (pool.offsets.get(id) ?? 0) + defect, name: classes[i] })),
  );
}

export async function suggest(request: LiveRequest): Promise<Suggestions> {
  // A key press must never wait for a core.
  setPriority(constants.priority.PRIORITY_LOW);
  const pool = await loadPool(request);
  const everyLabel = labelsIn(pool, request.analyses);
  const labels = everyLabel.filter(({ name }) => !neverTrains(name));
  const names = [...new Set([...pool.baseClasses, ...labels.map(({ name }) => name)])];
  const rows = labels.map(({ row }) => row);
  const examples = {
    features: pickRows(pool.features, rows),
    classes: Uint8Array.from(labels, ({ name }) => names.indexOf(name)),
    classCount: names.length,
  };

  let probabilities = widened(pool.base, names.length);
  let novelty = pool.novelty;
  let mislabelled: Suggestions['mislabelled'] = [];
  learned = undefined;
  if (new Set(examples.classes).size >= 2) {
    learned = await fitOnFeatures(
      examples,
      names,
      { inputs: pool.inputs, learner: LEARNERS.committee, seed: SEED },
      inThreads,
    );
    const own = await classProbabilities(learned, pool.features, inThreads);
    probabilities = blend(probabilities, own, rows, examples.classes);
    novelty = noveltyOf(learned, pool.features, mostLikely(own));
    mislabelled = (await probablyMislabelled(examples, SEED, serially)).map(({ row, likelier }) => ({
      ...pool.keyOf(rows[row]),
      likelier: names[likelier],
    }));
  }

  const classes = mostLikely(probabilities);
  const confidences = new Float32Array(classes.length).map(
    (_, row) => probabilities.data[row * names.length + classes[row]],
  );
  confidences.forEach((confidence, row) => confidence === 0 && (classes[row] = NO_CLASS));
  const isTaken = new Set(everyLabel.map(({ row }) => row));
  // A speck teaches nothing about shapes, however unsure the model is of it.
  const open = range(classes.length).filter((row) => pool.areasPx[row] >= FEWEST_SHAPE_PX && !isTaken.has(row));
  const unfamiliar = [...sortedOrder(novelty, true).subarray(0, QUEUE_LENGTH + isTaken.size)].filter(
    (row) => novelty[row] > 0 && !isTaken.has(row),
  );
  const informative = mostInformative(
    pool.features,
    confidences.some(Boolean) ? probabilities : null,
    open,
    INFORMATIVE,
    seededRandom(everyLabel.length),
  );
  const keysOf = (chosen: number[]): DefectKey[] => chosen.slice(0, QUEUE_LENGTH).map((row) => pool.keyOf(row));
  return {
    names,
    classes,
    confidences,
    informative: keysOf(informative),
    unfamiliar: keysOf(unfamiliar),
    mislabelled,
    learnedFrom: learned ? labels.length : 0,
  };
}

/** The same probabilities, with zeros for further classes. */
function widened(matrix: Matrix, columns: number): Matrix {
  if (columns === matrix.columns) return matrix;
  const wide = newMatrix(matrix.rows, columns);
  for (let i = 0; i < matrix.data.length; i++)
    wide.data[Math.floor(i / matrix.columns) * columns + (i % matrix.columns)] = matrix.data[i];
  return wide;
}

/** Why a defect got a class, by whichever of the active and the live model holds to it more, and its nearest labelled examples. */
export async function explainDefect(
  request: LiveRequest & { key: DefectKey; className: string; isLive: boolean },
): Promise<{ why: Explanation | null; nearest: DefectKey[] }> {
  const { key, className, analyses } = request;
  const pool = await loadPool(request);
  const row = (pool.offsets.get(key.analysisId) ?? 0) + key.index;
  const { classifier } = await loadModel(request.modelPath);
  const analysis = analyses.find(({ id }) => id === key.analysisId);
  const judges: [Classifier, Matrix][] = request.isLive && learned ? [[learned, pickRows(pool.features, [row])]] : [];
  if (analysis && !classifier.pca && (analysis.pixel || !needsScale(classifier.inputs))) {
    const subjects = subjectsOf(await readResult(request.projectDir, analysis.file), analysis.pixel, classifier.inputs);
    judges.push([classifier, classifierFeatures(classifier, pickSubjects(subjects, [key.index]))]);
  }
  const shares = await Promise.all(
    judges.map(
      async ([judge, features]) =>
        (await classProbabilities(judge, features, serially)).data[judge.classes.indexOf(className)] ?? 0,
    ),
  );
  const [judge, features] = judges.at(argMax(shares)) ?? [];
  const why =
    judge?.classes.includes(className) && features
      ? await explain(judge, features, judge.classes.indexOf(className), serially)
      : null;

  const others = labelsIn(pool, analyses).flatMap((label) =>
    label.row === row || neverTrains(label.name) ? [] : [label.row],
  );
  const points = pickRows(pool.features, [...others, row]);
  const standard = applyScaling(points, standardScaling(points));
  const distances = Float32Array.from(others, (_, i) =>
    squaredDistance(rowOf(standard, i), rowOf(standard, others.length)),
  );
  return { why, nearest: Array.from(sortedOrder(distances).subarray(0, NEAREST), (i) => pool.keyOf(others[i])) };
}

/** The labelled defects and a random sample of the rest, on the first two principal components of their measures. */
export async function mapDefects(request: LiveRequest): Promise<(DefectKey & { x: number; y: number })[]> {
  const pool = await loadPool(request);
  const random = seededRandom(SEED);
  const labelled = shuffled(
    labelsIn(pool, request.analyses).map(({ row }) => row),
    random,
  ).slice(0, MOST_MAPPED / 2);
  const rows = [
    ...new Set([...labelled, ...shuffled(range(pool.features.rows), seededRandom(SEED)).slice(0, MOST_MAPPED)]),
  ].slice(0, MOST_MAPPED);
  const flat = flatten(pickRows(pool.features, rows));
  return rows.map((row, i) => ({ ...pool.keyOf(row), x: flat.data[2 * i], y: flat.data[2 * i + 1] }));
}
