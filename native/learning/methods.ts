import { InputError } from '../input-error';
import { plural } from '../wording';
import type { Balancing } from './balancing';
import { chooseInputs, type InputKind } from './inputs';
import { LEARNERS, type LearnerName, type LearnerSettings } from './learners';
import { countClasses } from './matrix';
import type { Labelled, Method } from './model';
import { groupFolds, holdOutSplit, stratifiedFolds, type Split } from './validation';

const FEWEST_PER_CLASS = 3;

export const INPUT_LABELS = {
  shape: 'Shape measures',
  'five-features': 'The paper’s five features',
  'pixels-pca': 'The paper’s pixels → PCA',
};

const PAPER_FORESTS: Partial<Record<InputKind, LearnerSettings>> = {
  'five-features': { kind: 'trees', trees: 15, tried: 'square-root', maxDepth: 13 },
  'pixels-pca': { kind: 'trees', trees: 15, tried: 'square-root' },
};

export interface MethodChoice {
  inputs: keyof typeof INPUT_LABELS;
  /** By default the paper's forest for the paper's inputs, and otherwise the committee. */
  learner?: LearnerName;
  iterations?: number;
  balance?: Balancing;
  seed: number;
}

export function chooseMethod(
  { inputs, learner, iterations, balance, seed }: MethodChoice,
  { subjects }: Labelled,
): Method {
  const settings: LearnerSettings =
    ((learner ?? 'forest') === 'forest' && PAPER_FORESTS[inputs]) || LEARNERS[learner ?? 'committee'];
  return {
    inputs: chooseInputs(inputs, subjects),
    learner: settings.kind === 'network' && iterations ? { ...settings, iterations } : settings,
    balancing: balance,
    seed,
  };
}

export function describeLearner(settings: LearnerSettings): string {
  if (settings.kind === 'neighbours') return `${settings.k} nearest neighbours`;
  if (settings.kind === 'network') return `a network of ${settings.units} units`;
  if (settings.kind === 'committee')
    return `a committee of ${describeLearner(settings.members[0])} and ${settings.members.length - 1} small networks`;
  return `${settings.tried === 'all' ? `${settings.trees} bagged trees` : `a forest of ${settings.trees} trees`}${settings.maxDepth ? ` of depth ${settings.maxDepth}` : ''}`;
}

export function checkTrainable({ classes, classNames }: Labelled): void {
  if (classNames.length === 0)
    throw new InputError(
      'There are no labels to learn from. Label some defects first, or put crops in one folder for each class.',
    );
  if (classNames.length === 1)
    throw new InputError(
      `Every label is “${classNames[0]}”, and a model needs at least two classes. Label some defects of another class.`,
    );
  const counts = countClasses(classes, classNames.length);
  if (counts.filter((count) => count >= FEWEST_PER_CLASS).length >= 2) return;
  const have = classNames.map((name, index) => `${name}: ${counts[index]}`).join(', ');
  throw new InputError(
    `There are too few labels (${have}). Label at least ${FEWEST_PER_CLASS} each of two classes; 30 each is a good start.`,
  );
}

/** Folds by group where there are groups, since defects of one specimen resemble each other and would flatter the score. */
export function chooseSplits(
  { classes }: Labelled,
  groups: string[] | null,
  folds: number | 'hold-out',
  seed: number,
): { splits: Split[]; scheme: string } {
  if (folds === 'hold-out') return { splits: [holdOutSplit(classes, seed)], scheme: 'the paper’s 70/30 split' };
  const byGroup = groups && new Set(groups).size > 1;
  const splits = byGroup ? groupFolds(groups, folds, seed) : stratifiedFolds(classes, folds, seed);
  return {
    splits,
    scheme: `${plural(splits.length, 'fold')} ${byGroup ? 'by specimen or micrograph' : 'of single defects, as no two specimens are named'}`,
  };
}
