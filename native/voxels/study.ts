import { groupBy } from '../group-by';
import { InputError } from '../input-error';
import { balance } from '../learning/balancing';
import { fitLearner, LEARNERS, probabilitiesOf, type Learner } from '../learning/learners';
import { countClasses, mostLikely, pickRows, stackRows, type Examples } from '../learning/matrix';
import { confusionMatrix, groupFolds, scoreConfusion, type Scores } from '../learning/validation';
import { concatenate, type Parallel } from '../parallel';
import { seededRandom, shuffled } from '../statistics/random';
import { range } from '../statistics/summary';
import { featureMatrix, type FeatureColumns } from './features';
import type { VoxelLabels } from './labels';
import { TARGET_CLASSES, type TrialSpec } from './trial-specs';
import { addConfusions } from './verdict';

const SEED = 1;
const FOLDS = 5;
const HELD_OUT_SHARE = 3 / 17;
/** Leaves of many voxels, since most of what a single voxel shows is chance. */
const VOXEL_FOREST = { ...LEARNERS.forest, trees: 60, smallestLeaf: 20 };

export interface StudyPart {
  id: number;
  buildId: number;
  features: FeatureColumns;
  labels: VoxelLabels;
}

export interface TrialResult {
  /** In folds by part, and on the parts that were held out of those. Both on uniform voxels that nothing balanced. */
  validation: Scores;
  test: Scores;
  /** Leaving out one build at a time; only for the default's rows. */
  otherBuild: Scores | null;
  /** Each part's confusion matrix by a model that had not seen it. */
  byPart: number[][][];
  trainingRows: number;
  trainingSeconds: number;
  voxelsPerSecond: number;
  modelBytes: number;
}

export function examplesOf({ features, labels, buildId }: StudyPart, spec: TrialSpec): Examples {
  const all = featureMatrix({ ...features, build: new Float32Array(labels.pores.length).fill(buildId) }, spec.features);
  const classOf = (voxel: number): number => {
    if (spec.target === 'presence') return Number(labels.pores[voxel] > 0);
    if (spec.target === 'type') return labels.types[voxel];
    return labels.pores[voxel] === 0 ? 0 : labels.types[voxel] < 0 ? -1 : labels.types[voxel] + 1;
  };
  const rows = range(all.rows).filter((voxel) => classOf(voxel) >= 0);
  return {
    features: rows.length === all.rows ? all : pickRows(all, rows),
    classes: Uint8Array.from(rows, classOf),
    classCount: TARGET_CLASSES[spec.target].length,
  };
}

/** Balances and fits. Balancing happens here, and so only ever on training parts. */
export async function fitOnParts(
  parts: Examples[],
  spec: TrialSpec,
  where: string,
  parallel: Parallel,
): Promise<{ learner: Learner; rows: number }> {
  const [{ classCount, features }] = parts;
  const all = {
    features: stackRows(
      parts.map((part) => part.features),
      features.columns,
    ),
    classes: concatenate(
      Uint8Array,
      parts.map(({ classes }) => classes),
    ),
    classCount,
  };
  const absent = TARGET_CLASSES[spec.target][countClasses(all.classes, classCount).indexOf(0)];
  if (absent)
    throw new InputError(
      `No voxel is ${absent.replaceAll('_', ' ')} in ${where}, so there is nothing to learn that class from.`,
    );
  const balanced = await balance(all, spec.balancing, SEED, parallel);
  return {
    learner: await fitLearner(
      balanced,
      spec.learner === 'forest' ? VOXEL_FOREST : LEARNERS[spec.learner],
      SEED,
      parallel,
    ),
    rows: balanced.features.rows,
  };
}

/** Three in 17 parts of each build, and at least one in all. */
function heldOutParts(parts: Pick<StudyPart, 'buildId'>[]): number[] {
  const random = seededRandom(SEED);
  const held = [...groupBy(range(parts.length), (part) => parts[part].buildId).values()].flatMap((own) =>
    shuffled(own, random).slice(0, Math.round(HELD_OUT_SHARE * own.length)),
  );
  return held.length > 0 ? held : [0];
}

/** `training` and `uniform` are the same parts, voxelised by the trial's approach and uniformly. */
export async function runTrial(
  spec: TrialSpec,
  training: StudyPart[],
  uniform: StudyPart[],
  parallel: Parallel,
): Promise<TrialResult> {
  const tested = uniform.map((part) => examplesOf(part, spec));
  const trained = training === uniform ? tested : training.map((part) => examplesOf(part, spec));
  let cost = { trainingRows: 0, trainingSeconds: 0, voxelsPerSecond: 0, modelBytes: 0 };
  const judge = async (train: number[], test: number[], where: string): Promise<number[][][]> => {
    const started = performance.now();
    const { learner, rows } = await fitOnParts(
      train.map((part) => trained[part]),
      spec,
      where,
      parallel,
    );
    const fitted = performance.now();
    const features = stackRows(
      test.map((part) => tested[part].features),
      tested[0].features.columns,
    );
    const predicted = mostLikely(await probabilitiesOf(learner, features, parallel));
    cost = {
      trainingRows: rows,
      trainingSeconds: (fitted - started) / 1000,
      voxelsPerSecond: (1000 * features.rows) / (performance.now() - fitted),
      modelBytes: bytesIn(learner),
    };
    let at = 0;
    return test.map((part) =>
      confusionMatrix(
        tested[part].classes,
        predicted.subarray(at, (at += tested[part].classes.length)),
        tested[part].classCount,
      ),
    );
  };

  const everyPart = range(uniform.length);
  const builds = [...new Set(uniform.map(({ buildId }) => buildId))];
  const byBuild = [];
  for (const build of spec.learner === 'forest' && builds.length > 1 && spec.target === 'presence' ? builds : []) {
    const isOwn = (part: number): boolean => uniform[part].buildId === build;
    byBuild.push(
      ...(await judge(
        everyPart.filter((part) => !isOwn(part)),
        everyPart.filter(isOwn),
        'the other builds',
      )),
    );
  }
  const held = heldOutParts(uniform);
  const rest = everyPart.filter((part) => !held.includes(part));
  const inFolds = [];
  for (const [fold, { train, test }] of groupFolds(rest, FOLDS, SEED).entries()) {
    inFolds.push(
      ...(await judge(
        train.map((i) => rest[i]),
        test.map((i) => rest[i]),
        `the training parts of fold ${fold + 1}`,
      )),
    );
  }
  const heldOut = await judge(rest, held, 'the training parts');
  const scored = (confusions: number[][][]): Scores => scoreConfusion(addConfusions(confusions));
  return {
    validation: scored(inFolds),
    test: scored(heldOut),
    otherBuild: byBuild.length > 0 ? scored(byBuild) : null,
    byPart: [...inFolds, ...heldOut],
    ...cost,
  };
}

function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return typeof value === 'object' && value
    ? Object.values(value).reduce((total: number, part) => total + bytesIn(part), 0)
    : 8;
}
