import { NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { api, attempt, commands } from './api';

/** Which part a micrograph or a scan belongs to. */
export function PartSelect({
  table,
  id,
  partId,
}: {
  table: 'micrographs' | 'scans';
  id: number;
  partId: number | null;
}): ReactElement | null {
  const { data: parts = [] } = useQuery(api.builds.partNames.queryOptions());
  if (parts.length === 0) return null;
  return (
    <NativeSelect
      label="Part"
      value={String(partId ?? '')}
      data={[
        { value: '', label: 'None' },
        ...parts.map((part) => ({ value: String(part.id), label: `${part.name} (${part.build})` })),
      ]}
      onChange={({ target }) =>
        attempt(() => commands.builds.assign.mutate({ table, id, partId: Number(target.value) || null }))
      }
    />
  );
}
