import { Group, MultiSelect, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, commands } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';

export function DrawDialog({ firstSeed, onClose }: { firstSeed: number; onClose: () => void }): ReactElement {
  const { data } = useQuery(api.builds.list.queryOptions());
  const [builds, setBuilds] = useState<string[]>([]);
  const [size, setSize] = useState<number | null>(100);
  const [seed, setSeed] = useState<number | null>(firstSeed);
  return (
    <FormDialog
      title="Draw a blind sample"
      submitLabel="Start"
      canSubmit={Number.isInteger(size) && Number.isInteger(seed)}
      onSubmit={() =>
        commands.audit.draw.mutate({
          buildIds: builds.length > 0 ? builds.map(Number) : null,
          size: size ?? 0,
          seed: seed ?? 0,
        })
      }
      onClose={onClose}
    >
      <MultiSelect
        label="Builds"
        placeholder={builds.length === 0 ? 'The whole project' : ''}
        size="xs"
        data={data?.builds.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={builds}
        onChange={setBuilds}
      />
      <Group grow>
        <NumberField label="Defects" data-autofocus value={size} onChange={setSize} />
        <NumberField label="Seed" value={seed} onChange={setSeed} />
      </Group>
      <Text size="xs" c="dimmed">
        Defects are drawn by class and size, without those that trained the model. The other workspaces stay closed
        until you finish.
      </Text>
    </FormDialog>
  );
}
