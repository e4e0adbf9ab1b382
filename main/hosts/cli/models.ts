import type { Scores } from '../../../native/learning/validation';
import { share } from '../../../native/wording';
import type { Inputs } from '../../features/router';
import { classCounts } from './micrographs';
import type { Action } from './run';

export const classify: Action<string, { model?: string; umPerPx?: number }> = async (
  commands,
  path,
  { model = null, umPerPx = null },
) => {
  const value = await commands.models.classify({ path, modelPath: model, umPerPx });
  const rows = (): string[] =>
    value.predictions.map((row) => [row.id, row.class, share(row.confidence, 0), row.flag ?? ''].join('\t').trimEnd());
  const totals = (): string =>
    classCounts(
      value.predictions.map((row) => row.class),
      model === null,
    ).join('; ');
  return { value, failures: value.failures, text: () => [...rows(), '', totals(), ...value.notes].join('\n') };
};

type TrainOptions = Pick<
  Inputs['models']['trainFrom'],
  'inputs' | 'learner' | 'iterations' | 'balance' | 'umPerPx' | 'folds' | 'test' | 'seed' | 'out'
>;

export const train: Action<string, TrainOptions> = async (commands, path, options) => {
  const { card, classes, validation, test, notes, failures } = await commands.models.trainFrom({ ...options, path });
  const lines = (title: string, scores: Scores | null): string[] =>
    scores
      ? [
          `${title}: accuracy ${share(scores.accuracy)} (${scores.accuracyInterval.map((end) => share(end)).join(' to ')}), balanced ${share(scores.balancedAccuracy)}`,
          ...classes.map(
            (name, i) => `  ${name}: recall ${share(scores.recall[i])}, precision ${share(scores.precision[i])}`,
          ),
        ]
      : [];
  const text = (): string =>
    [
      `${card.method}, on ${card.data}`,
      ...lines(`In ${card.validation?.scheme ?? ''}`, validation),
      ...lines('On the test data', test),
      ...notes,
    ].join('\n');
  return {
    value: {
      validation: validation && { ...validation, scheme: card.validation?.scheme },
      test,
      classes,
      notes,
      failures,
    },
    failures,
    text,
  };
};
