import { Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api, commands, FIXED, STEADY } from '../shared/api';
import { ColumnMapper, type Mapping } from '../shared/ColumnMapper';
import { FormDialog } from '../shared/FormDialog';
import { Notes, Pending } from '../shared/pieces';
import { listed, MatchPreview } from './MatchDialog';

export function SheetDialog({ path, onClose }: { path: string; onClose: () => void }): ReactElement {
  const fileName = path.split(/[\\/]/).at(-1) ?? '';
  const [sheet, setSheet] = useState<string>();
  const [chosen, setChosen] = useState<Mapping>();
  const [build, setBuild] = useState(fileName.replace(/\.\w+$/, ''));
  const { data: preview, error } = useQuery({
    ...api.builds.previewSheet.queryOptions({ path, sheet }),
    ...FIXED,
    gcTime: 0,
  });
  const request = { path, sheet, mapping: chosen ?? preview?.mapping ?? {}, build: build.trim() || 'Build' };
  const { data: { plan, problem } = {}, isFetching } = useQuery({
    ...api.builds.planSheet.queryOptions(request),
    ...FIXED,
    ...STEADY,
    gcTime: 0,
    enabled: preview !== undefined,
  });
  const changeSheet = (next: string): void => {
    setSheet(next);
    setChosen(undefined);
  };
  return (
    <FormDialog
      title={`Import ${fileName}`}
      submitLabel="Import"
      size={940}
      canSubmit={Boolean(plan) && !isFetching}
      onSubmit={() => commands.builds.importSheet.mutate(request)}
      onClose={onClose}
      extra={
        <TextInput
          aria-label="Build for rows that name none"
          leftSection={<Text size="xs">Build</Text>}
          leftSectionWidth={48}
          maw={300}
          value={build}
          onChange={({ target }) => setBuild(target.value)}
        />
      }
    >
      {preview ? (
        <ColumnMapper preview={preview} mapping={request.mapping} onChange={setChosen} onSheet={changeSheet} />
      ) : (
        <Pending error={error} />
      )}
      {problem && <Notes colour="yellow" notes={[problem]} />}
      {plan && (
        <>
          <Text size="xs" fw={600}>
            {plural(plan.added, 'new part')}
            {plan.updated > 0 && `, and ${plan.updated} updated`}. Nothing is stored until you import.
          </Text>
          <Notes
            colour="yellow"
            notes={[
              ...plan.notes,
              ...(plan.duplicates.length > 0
                ? [
                    `Named more than once, so the first row is taken: ${listed(plan.duplicates.map(({ name, rows }) => `${name} (rows ${rows.join(', ')})`))}.`,
                  ]
                : []),
            ]}
          />
          <MatchPreview {...plan} />
        </>
      )}
    </FormDialog>
  );
}
