// What a blind audit says about a model.
import { groupBy } from '../group-by';
import { UNSURE } from '../learning/classes';
import { confusionMatrix } from '../learning/validation';
import { cohensKappa } from '../statistics/agreement';
import type { Interval } from '../statistics/intervals';
import { stratifiedShare } from '../statistics/stratified';
import { sum } from '../statistics/summary';

interface AuditedDefect {
  /** An index into the audit's populations. */
  stratum: number;
  predicted: string;
  firstLabel: string | null;
  /** The reviewer's answer, given without seeing the other two. */
  blind: string;
  settled: string | null;
}

export interface AuditScore {
  answered: number;
  unsure: number;
  /** The defects of the strata that have an answer, which are all that the estimate speaks for. */
  covered: number;
  accuracy: { share: number; interval: Interval };
  kappaModel: number | null;
  kappaFirstLabeller: number | null;
  withFirstLabel: number;
  classes: string[];
  /** Rows are the reviewer's blind answers. */
  confusion: number[][];
  counts: { name: string; predicted: number; corrected: number; interval: Interval }[];
}

/** Accuracy and kappa use the blind answers alone. The corrected counts use the settled ones. Null without answers. */
export function scoreAudit(all: AuditedDefect[], populations: number[]): AuditScore | null {
  const defects = all.filter(({ blind }) => blind !== UNSURE);
  if (defects.length === 0) return null;
  const strata = groupBy(defects, ({ stratum }) => stratum);
  const covered = sum([...strata.keys()].map((stratum) => populations[stratum]));
  const shareOf = (test: (defect: AuditedDefect) => boolean): AuditScore['accuracy'] =>
    stratifiedShare(
      [...strata].map(([stratum, own]) => ({
        population: populations[stratum],
        sampled: own.length,
        hits: own.filter(test).length,
      })),
    );
  const ratings = (other: 'predicted' | 'firstLabel'): Parameters<typeof cohensKappa>[0] =>
    defects.flatMap(({ stratum, blind, [other]: second }) =>
      second === null || second === UNSURE
        ? []
        : [{ first: blind, second, weight: populations[stratum] / (strata.get(stratum)?.length ?? 1) }],
    );
  const classes = [
    ...new Set(defects.flatMap(({ predicted, blind, settled }) => [predicted, blind, settled ?? blind])),
  ].sort();
  const indices = (field: 'blind' | 'predicted'): number[] => defects.map((defect) => classes.indexOf(defect[field]));
  return {
    answered: defects.length,
    unsure: all.length - defects.length,
    covered,
    accuracy: shareOf(({ blind, predicted }) => blind === predicted),
    kappaModel: cohensKappa(ratings('predicted')),
    kappaFirstLabeller: cohensKappa(ratings('firstLabel')),
    withFirstLabel: ratings('firstLabel').length,
    classes,
    confusion: confusionMatrix(indices('blind'), indices('predicted'), classes.length),
    counts: classes.map((name) => {
      const { share, interval } = shareOf(({ blind, settled }) => (settled ?? blind) === name);
      return {
        name,
        predicted: Math.round(covered * shareOf(({ predicted }) => predicted === name).share),
        corrected: covered * share,
        interval: [covered * interval[0], covered * interval[1]],
      };
    }),
  };
}
