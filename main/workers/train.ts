import { writeFile } from 'node:fs/promises';
import { InputError } from '../../native/input-error';
import type { DefectKey } from '../../native/learning/defect-rows';
import { classSpelling } from '../../native/learning/classes';
import { crossValidate } from '../../native/learning/cross-validation';
import { diagnose, type Diagnostics } from '../../native/learning/diagnostics';
import { suitsShapes } from '../../native/learning/inputs';
import { countClasses, mostLikely } from '../../native/learning/matrix';
import {
  checkTrainable,
  chooseMethod,
  chooseSplits,
  describeLearner,
  INPUT_LABELS,
  type MethodChoice,
} from '../../native/learning/methods';
import {
  classifierFeatures,
  classProbabilities,
  fitClassifier,
  type Classifier,
  type Labelled,
  type Method,
} from '../../native/learning/model';
import { score, type Scores } from '../../native/learning/validation';
import { figure, plural } from '../../native/wording';
import type { Source } from '../formats/feature-table';
import { modelToText, type ModelCard } from '../formats/model-file';
import { storeBytes, storeResult, writeWhole } from '../formats/stored-files';
import { readFor } from './classify';
import { readTraining, trainingFrom, type Training, type TrainingSource } from './labelled';
import type { Report } from './tasks';
import { inThreads } from './threads';

interface TrainInput extends MethodChoice {
  source: TrainingSource;
  name: string;
  /** 0 skips validation. */
  folds: number | 'hold-out';
  test?: TrainingSource;
  outPath?: string;
  /** Store the model, with its report, in this project. */
  projectDir?: string;
}

/** What the Models workspace shows of a trained model. */
export interface ModelReport extends Diagnostics {
  scores: Scores;
  /** For each row, its label and its class by the model that did not see it. */
  labelled: Uint8Array;
  predicted: Uint8Array;
  keys: DefectKey[] | null;
}

interface Trained extends Pick<Source, 'notes' | 'failures'> {
  card: ModelCard;
  classes: string[];
  /** Whether its inputs can be measured on a micrograph. */
  suitsDefects: boolean;
  validation: Scores | null;
  test: Scores | null;
  stored: { file: string; reportFile: string } | null;
}

export async function train(input: TrainInput, report: Report): Promise<Trained> {
  const { folds, seed, projectDir, outPath } = input;
  const training = await readTraining(input.source, input.inputs, report);
  const { labelled, groups, keys, notes, failures } = training;
  checkTrainable(labelled);
  const method = chooseMethod(input, labelled);
  const plan = folds === 0 ? null : chooseSplits(labelled, groups, folds, seed);
  let done = 0;
  const step = (): void => report({ done: ++done, total: (plan?.splits.length ?? 0) + (projectDir ? 6 : 1) });

  const validation = plan && (await crossValidate(labelled, method, plan.splits, inThreads, step));
  const classifier = await fitClassifier(labelled, method, inThreads);
  step();
  const { accuracy = 0, balancedAccuracy = 0 } = validation?.scores ?? {};
  const card = {
    ...describe(input, training, method),
    validation: plan && { scheme: plan.scheme, accuracy, balancedAccuracy },
  };
  const tested = input.test && (await readTest(input.test, classifier, report));
  if (tested) failures.push(...tested.failures);
  const test = tested ? await scoreOn(classifier, tested.labelled) : null;

  if (outPath) await writeWhole(outPath, (unfinished) => writeFile(unfinished, modelToText({ card, classifier })));
  let stored = null;
  if (projectDir && plan && validation) {
    const diagnostics = await diagnose(labelled, classifier, method, plan.splits, inThreads);
    const modelReport: ModelReport = {
      ...diagnostics,
      scores: validation.scores,
      labelled: labelled.classes,
      predicted: validation.predicted,
      keys,
    };
    stored = {
      file: await storeBytes(projectDir, modelToText({ card, classifier }), '.json'),
      reportFile: await storeResult(projectDir, modelReport),
    };
  }
  return {
    card,
    classes: classifier.classes,
    suitsDefects: suitsShapes(classifier.inputs),
    validation: validation?.scores ?? null,
    test,
    notes,
    failures,
    stored,
  };
}

async function readTest(from: TrainingSource, classifier: Classifier, report: Report): Promise<Training> {
  return from.kind === 'path'
    ? trainingFrom(await readFor(classifier, from.path, from.umPerPx, report), null)
    : readTraining(from, classifier.inputs.kind, report);
}

/** A class that the model never saw counts against it. */
async function scoreOn(classifier: Classifier, { subjects, classes, classNames }: Labelled): Promise<Scores> {
  if (subjects.count === 0)
    throw new InputError('The test data has no classes to compare with. Give it a “class” column, or class folders.');
  const names = [...new Set([...classifier.classes, ...classNames].map(classSpelling))];
  const indices = classNames.map((name) => names.indexOf(classSpelling(name)));
  const predicted = mostLikely(
    await classProbabilities(classifier, classifierFeatures(classifier, subjects), inThreads),
  );
  return score(
    classes.map((index) => indices[index]),
    predicted,
    names.length,
  );
}

function describe(
  { name, inputs, seed }: TrainInput,
  { labelled, groups, notes }: Training,
  method: Method,
): Omit<ModelCard, 'validation'> {
  const { subjects, classes, classNames } = labelled;
  const counts = countClasses(classes, classNames.length);
  const inPixels = subjects.areShapes && !method.inputs.inMicrometres;
  const sizes = subjects.columns.areaPx
    ?.map((areaPx, row) => 2 * Math.sqrt(areaPx / Math.PI) * (inPixels ? 1 : (subjects.umPerPx?.[row] ?? NaN)))
    .sort();
  const confined = classNames.filter(
    (_, index) => new Set(groups).size > 1 && new Set(groups?.filter((__, row) => classes[row] === index)).size === 1,
  );
  const rare = classNames.filter((_, index) => counts[index] < 20);
  return {
    name,
    data: `${plural(subjects.count, 'label')}${groups ? ` from ${plural(new Set(groups).size, 'specimen or micrograph', 'specimens or micrographs')}` : ''}`,
    sizeRange:
      subjects.areShapes && sizes
        ? `${figure(sizes[0], 2)} to ${figure(sizes.at(-1), 2)} ${inPixels ? 'px' : 'µm'} equivalent diameter`
        : undefined,
    method: `${method.inputs.kind === 'columns' ? plural(method.inputs.names.length, 'column') : INPUT_LABELS[inputs]}, by ${describeLearner(method.learner)}${method.balancing ? `, after ${method.balancing.replace('smote', 'SMOTE')}` : ''}`,
    seed,
    labelCounts: Object.fromEntries(classNames.map((className, index) => [className, counts[index]])),
    limits: [
      'The score is for defects like the labelled ones. Where those were chosen, and not drawn at random, a blind audit gives the true figure.',
      ...(inPixels
        ? ['Not every label had a scale, so it works in pixels. Use it only at the same magnification.']
        : []),
      ...(rare.length > 0 ? [`Fewer than 20 labels: ${rare.join(', ')}.`] : []),
      ...(confined.length > 0
        ? [`Labelled in one specimen only, so folds by specimen cannot get them right: ${confined.join(', ')}.`]
        : []),
      ...notes,
    ],
  };
}
