import { Group, Text } from '@mantine/core';
import { useMemo, type ReactElement } from 'react';
import { figure, percent, plural } from '../../native/wording';
import { styleOf, useClasses } from '../shared/classes';
import { DataTable, type Column } from '../shared/DataTable';
import { select } from '../shared/selection';
import type { MicrographRow } from './types';

function remark({ porosityPercent, umPerPx, defectCount }: MicrographRow): string {
  if (porosityPercent === null) return 'No figure';
  return umPerPx === null ? 'Needs a scale' : plural(defectCount, 'defect');
}

export function BatchTable({
  rows,
  selectedId,
  isWide,
  onOpen,
}: {
  rows: MicrographRow[];
  selectedId: number;
  isWide: boolean;
  onOpen: () => void;
}): ReactElement {
  const classes = useClasses();
  const columns = useMemo((): Column[] => {
    const leading: Column[] = [
      {
        title: 'Micrograph',
        width: isWide ? 'minmax(220px, 2fr)' : 'minmax(140px, 1fr)',
        isText: true,
        value: (i) => rows[i].name,
        show: (i) => (
          <Group gap={8} wrap="nowrap">
            <img
              src={`/thumbnails/${rows[i].sha256}`}
              alt=""
              width={40}
              height={40}
              style={{ objectFit: 'cover', borderRadius: 3, flex: 'none' }}
            />
            <div className="fill">
              <Text size="xs" truncate title={rows[i].name}>
                {rows[i].name}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {remark(rows[i])}
              </Text>
            </div>
          </Group>
        ),
      },
      {
        title: 'Porosity',
        width: '78px',
        value: (i) => rows[i].porosityPercent,
        show: (i) => percent(rows[i].porosityPercent),
      },
    ];
    if (!isWide) return leading;
    const byStarter = rows.some((row) => row.isByStarter);
    const present = classes.filter(({ name }) => rows.some(({ classPercents }) => name in classPercents));
    const density = (i: number): number | null =>
      rows[i].porosityPercent === null ? null : 100 - rows[i].porosityPercent;
    const shareOf = (i: number, name: string): number | null =>
      rows[i].porosityPercent === null || '' in rows[i].classPercents ? null : (rows[i].classPercents[name] ?? 0);
    return [
      ...leading,
      { title: 'Relative density', width: 'minmax(90px, 1fr)', value: density, show: (i) => percent(density(i)) },
      {
        title: 'Defects',
        width: 'minmax(80px, 1fr)',
        value: (i) => (rows[i].porosityPercent === null ? null : rows[i].defectCount),
      },
      ...present.map(({ name }): Column => ({
        title: styleOf(classes, name, byStarter).label,
        width: 'minmax(110px, 1fr)',
        value: (i) => shareOf(i, name),
        show: (i) => percent(shareOf(i, name)),
      })),
      { title: 'Examined (mm²)', width: 'minmax(90px, 1fr)', value: (i) => rows[i].examinedMm2 },
      {
        title: 'Scale (µm/px)',
        width: 'minmax(80px, 1fr)',
        value: (i) => rows[i].umPerPx,
        show: (i) => figure(rows[i].umPerPx, 4),
      },
    ];
  }, [rows, isWide, classes]);
  return (
    <DataTable
      label="Micrographs"
      count={rows.length}
      columns={columns}
      rowHeight={48}
      selected={rows.findIndex(({ id }) => id === selectedId)}
      onSelect={(i) => select({ micrographId: rows[i].id, defect: null, target: null })}
      onOpen={onOpen}
    />
  );
}
