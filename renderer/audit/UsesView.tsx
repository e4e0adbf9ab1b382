import { Anchor, Group, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api } from '../shared/api';
import { Card, Empty, Pending } from '../shared/pieces';
import { showMicrograph } from '../shared/selection';

/** What to look at again when a calibration or a model turns out to be wrong. */
export function UsesView(): ReactElement {
  const { data: uses, error } = useQuery(api.history.uses.queryOptions());
  if (!uses) return <Pending error={error} />;
  if (uses.length === 0) return <Empty title="No scale or model is in use">Add micrographs first.</Empty>;
  return (
    <Stack p="sm" gap="sm" className="fill scroll">
      {uses.map(({ title, micrographs, reports }) => (
        <Card
          key={title}
          title={title}
          note={`In use on ${plural(micrographs.length, 'micrograph')}. Signed reports that rest on it: ${reports.join(', ') || 'none'}.`}
        >
          <Group gap="2px 14px" mah={160} className="scroll">
            {micrographs.map(({ id, name }) => (
              <Anchor key={id} component="button" size="xs" onClick={() => showMicrograph(id)}>
                {name}
              </Anchor>
            ))}
          </Group>
        </Card>
      ))}
    </Stack>
  );
}
