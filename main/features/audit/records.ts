import { groupBy } from '../../../native/group-by';
import { scoreAudit } from '../../../native/quality/audit';
import { sum } from '../../../native/statistics/summary';
import type { AuditSummary } from '../../formats/report/content';
import type { Project } from '../../store/project';
import type { AuditRow, OpinionRow } from '../../store/tables';

/** The audit whose reviewer must not see any prediction or label. */
export function blindAudit(project: Project): AuditRow | undefined {
  const latest = project.all('audits').at(-1);
  return latest?.isFinished ? undefined : latest;
}

type AuditItem = AuditRow['items'][number] & {
  item: number;
  blind: OpinionRow | undefined;
  settlements: OpinionRow[];
};

/** A reviewer may go back and correct an answer while still blind, so the last one counts. */
export function itemsOf(project: Project, audit: AuditRow): AuditItem[] {
  const opinions = groupBy(
    project.all('opinions').filter(({ auditId }) => auditId === audit.id),
    ({ item }) => item,
  );
  return audit.items.map((drawn, item) => {
    const own = opinions.get(item) ?? [];
    return {
      ...drawn,
      item,
      blind: own.findLast(({ reason }) => reason === null),
      settlements: own.filter(({ reason }) => reason !== null),
    };
  });
}

export function isDisputed({ blind, predicted, firstLabel }: AuditItem): boolean {
  return blind !== undefined && (blind.class !== predicted || blind.class !== (firstLabel?.class ?? predicted));
}

export function summaryOf(project: Project, audit: AuditRow): AuditSummary {
  const { id, at, seed, trained, populations, builds, models } = audit;
  const items = itemsOf(project, audit);
  const answered = items.flatMap(({ stratum, predicted, firstLabel, blind, settlements }) =>
    blind
      ? [
          {
            stratum,
            predicted,
            firstLabel: firstLabel?.class ?? null,
            blind: blind.class,
            settled: settlements.at(-1)?.class ?? null,
          },
        ]
      : [],
  );
  return {
    ...{
      id,
      at,
      seed,
      trained,
      builds,
      models: models.map(({ title }) => title),
      drawn: items.length,
      population: sum(populations),
    },
    isByStarter: models.some(({ isStarter }) => isStarter),
    reviewers: [...new Set(items.flatMap(({ blind }) => blind?.person ?? []))],
    unsettled: items.filter((item) => isDisputed(item) && item.settlements.length === 0).length,
    score: scoreAudit(answered, populations),
  };
}
