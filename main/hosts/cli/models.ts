import { share } from '../../../native/wording';
import { classCounts } from './micrographs';
import type { Action } from './run';

export const classify: Action<string, { model?: string; umPerPx?: number }> = async (commands, path, { model = null, umPerPx = null }) => {
  const value = await commands.models.classify({ path, modelPath: model, umPerPx });
  const rows = (): string[] => value.predictions.map((row) => [row.id, row.class, share(row.confidence, 0), row.flag ?? ''].join('\t').trimEnd());
  const totals = (): string => classCounts(value.predictions.map((row) => row.class), model === null).join('; ');
  return { value, failures: value.failures, text: () => [...rows(), '', totals(), ...value.notes].join('\n') };
};
