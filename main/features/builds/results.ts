import { groupBy } from '../../../native/group-by';
import { pixelAreaUm2 } from '../../../native/imaging/image';
import { ARTEFACT } from '../../../native/learning/classes';
import { completed, type Parameters } from '../../../native/process/parameters';
import { sum } from '../../../native/statistics/summary';
import type { Project } from '../../store/project';
import { imageEntries, type Entry } from '../micrographs/catalogue';
import { liveParts } from './records';

/** Micrographs taken together, each weighted by the area examined. Those without a figure are left out. */
interface Pooled {
  porosityPercent: number | null;
  /** Null unless every micrograph has a scale. */
  examinedMm2: number | null;
  classes: { name: string; count: number; areaPercent: number }[];
}

export function pool(all: Entry[]): Pooled {
  const entries = all.filter(({ porosityPercent }) => porosityPercent !== null);
  const isScaled = entries.length > 0 && entries.every(({ analysis }) => analysis.scale);
  const weightOf = ({ analysis: { scale } }: Entry): number => (isScaled && scale ? pixelAreaUm2(scale) / 1e6 : 1);
  const examined = sum(entries.map((entry) => weightOf(entry) * entry.analysis.summary.examinedPx));
  const totals = entries.flatMap((entry) =>
    entry.totals.map(({ name, count, areaPx }) => ({ name, count, area: areaPx * weightOf(entry) })),
  );
  const classes = [...groupBy(totals, ({ name }) => name)]
    .filter(([name]) => name !== ARTEFACT)
    .map(([name, own]) => ({
      name,
      count: sum(own.map(({ count }) => count)),
      areaPercent: (100 * sum(own.map(({ area }) => area))) / examined,
    }));
  return {
    porosityPercent: entries.length > 0 ? sum(classes.map(({ areaPercent }) => areaPercent)) : null,
    examinedMm2: isScaled ? examined : null,
    classes,
  };
}

interface PartView extends Pooled {
  id: number;
  buildId: number;
  name: string;
  given: Parameters;
  parameters: Parameters;
  micrographs: { id: number; name: string; sha256: string }[];
  scans: { id: number; name: string; count: number; porosityPercent: number | null }[];
  isByStarter: boolean;
}

export function partViews(project: Project): PartView[] {
  const entriesOf = groupBy(imageEntries(project), ({ micrograph }) => micrograph.partId);
  const scansOf = groupBy(
    project.all('scans').filter(({ removed }) => !removed),
    ({ partId }) => partId,
  );
  return liveParts(project).map(({ id, buildId, name, parameters }) => {
    const entries = entriesOf.get(id) ?? [];
    return {
      ...{ id, buildId, name, given: parameters, parameters: completed(parameters) },
      ...pool(entries),
      micrographs: entries.map(({ micrograph }) => ({
        id: micrograph.id,
        name: micrograph.name,
        sha256: micrograph.sha256,
      })),
      scans: (scansOf.get(id) ?? []).map((scan) => ({
        id: scan.id,
        name: scan.name,
        count: scan.summary.count,
        porosityPercent: scan.summary.porosityPercent,
      })),
      isByStarter: entries.some(({ model }) => model?.origin === 'starter'),
    };
  });
}
