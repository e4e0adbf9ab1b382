import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api, commands, type Outputs } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { Notes, Pending } from '../shared/pieces';

export function listed(items: string[], most = 12): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}

export function MatchPreview({ matched, orphans, ambiguous }: Outputs['builds']['previewMatches']): ReactElement {
  return (
    <>
      <Text size="xs">
        {matched.length > 0
          ? `${plural(matched.length, 'file')} will be matched: ${listed(
              matched.map(({ file, part }) => `${file} → ${part.name}`),
              4,
            )}.`
          : 'No micrograph or scan will be matched.'}
      </Text>
      <Notes
        colour="yellow"
        notes={[
          ...(orphans.length > 0 ? [`No part for ${plural(orphans.length, 'file')}: ${listed(orphans)}.`] : []),
          ...(ambiguous.length > 0
            ? [
                `Left alone, since several parts fit: ${listed(
                  ambiguous.map(({ file, parts }) => `${file} (${parts.join(' or ')})`),
                  5,
                )}.`,
              ]
            : []),
        ]}
      />
    </>
  );
}

export function MatchDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { data, error } = useQuery({ ...api.builds.previewMatches.queryOptions(), gcTime: 0 });
  return (
    <FormDialog
      title="Match micrographs and scans to parts"
      submitLabel="Match"
      size={620}
      canSubmit={Boolean(data?.matched.length)}
      onSubmit={() => commands.builds.match.mutate()}
      onClose={onClose}
    >
      {data ? <MatchPreview {...data} /> : <Pending error={error} />}
    </FormDialog>
  );
}
