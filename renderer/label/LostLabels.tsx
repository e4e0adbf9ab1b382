import { Anchor, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api } from '../shared/api';
import { ClassName } from '../shared/classes';
import { select } from '../shared/selection';

const MOST_SHOWN = 100;

export function LostLabels(): ReactElement | null {
  const { data: lost = [] } = useQuery(api.labels.withoutDefect.queryOptions());
  if (lost.length === 0) return null;
  return (
    <Stack gap={2} component="section" aria-label="Labels without a defect">
      <Text fw={600}>{plural(lost.length, 'label')} without a defect</Text>
      <Text size="xs" c="dimmed">
        Nothing is found at these places now. The labels are kept, and count again if their defects come back.
      </Text>
      {lost.slice(0, MOST_SHOWN).map(({ micrographId, micrograph, class: name, box }, i) => (
        <Anchor
          key={i}
          component="button"
          size="xs"
          ta="left"
          truncate
          onClick={() =>
            select({
              workspace: 'Micrographs',
              micrographId,
              defect: null,
              target: { xPx: box.left, yPx: box.top, spanPx: box.right - box.left },
            })
          }
        >
          <ClassName name={name} /> in {micrograph}
        </Anchor>
      ))}
    </Stack>
  );
}
