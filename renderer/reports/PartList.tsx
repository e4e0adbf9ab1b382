import { IconFileCertificate } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactElement } from 'react';
import { VERDICTS } from '../../native/quality/acceptance';
import { percent } from '../../native/wording';
import { api, STEADY } from '../shared/api';
import { DataTable, type Column } from '../shared/DataTable';
import { Empty, Pending } from '../shared/pieces';
import { PartResults, VerdictBadge } from './PartResults';
import type { ListedPart, Source } from './types';

interface Props {
  source: Source;
  parts: ListedPart[];
  row: number;
  onSelect: (row: number) => void;
}

export function PartList({ source, parts, row, onSelect }: Props): ReactElement {
  const chosen = useQuery(api.reports.part.queryOptions({ source, row }, { ...STEADY, enabled: row >= 0 }));
  const all = useQuery(
    api.reports.verdicts.queryOptions(source, { enabled: !chosen.isPending, trpc: { abortOnUnmount: true } }),
  );
  // A verdict from before a change of the limits must not stand beside the new ones.
  const verdicts = all.isFetching ? undefined : all.data;
  const error = chosen.error ?? all.error;
  const columns = useMemo(
    (): Column[] => [
      { title: 'Part', width: 'minmax(80px, 1fr)', isText: true, value: (i) => parts[i].name },
      {
        title: 'Porosity',
        width: '76px',
        value: (i) => parts[i].porosityPercent,
        show: (i) => percent(parts[i].porosityPercent),
      },
      {
        title: 'Verdict',
        width: '132px',
        isText: true,
        value: (i) => (verdicts?.[i] ? VERDICTS[verdicts[i]] : null),
        show: (i) => (verdicts?.[i] ? <VerdictBadge verdict={verdicts[i]} /> : !error && 'Checking…'),
      },
    ],
    [parts, verdicts, error],
  );
  if (parts.length === 0)
    return (
      <Empty icon={IconFileCertificate} title="Nothing to report yet">
        Add micrographs or CT scans, and match them to parts in Builds.
      </Empty>
    );
  return (
    <div className="row fill">
      <div className="column line-right" style={{ width: 'clamp(350px, 31vw, 520px)', flex: 'none' }}>
        <DataTable label="Parts" count={parts.length} columns={columns} selected={row} onSelect={onSelect} />
      </div>
      {chosen.data && !error ? <PartResults part={chosen.data} /> : <Pending error={error} />}
    </div>
  );
}
