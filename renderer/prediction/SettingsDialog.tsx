import { Group, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { parameterTitle } from '../../native/process/parameters';
import { plural } from '../../native/wording';
import { commands } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import type { Run, RunPart } from './types';

type Settings = NonNullable<Run['border']>;
type Draft = Partial<Record<keyof Settings, number | null>>;
const NAMES = ['powerW', 'pointDistanceUm', 'hatchUm', 'exposureUs'] as const;

const filledIn = (draft: Draft): number => NAMES.filter((name) => draft[name]).length;

export function SettingsDialog({
  run,
  parts,
  onClose,
}: {
  run: Run;
  parts: RunPart[];
  onClose: () => void;
}): ReactElement {
  const [hatch, setHatch] = useState<Draft>(parts.find(({ settings }) => settings)?.settings ?? {});
  const [border, setBorder] = useState<Draft>(run.border ?? {});
  const fields = (title: string, draft: Draft, onChange: (draft: Draft) => void): ReactElement => (
    <Group grow gap="xs" role="group" aria-label={title} align="start">
      <Text mt={26} fw={600} maw={60}>
        {title}
      </Text>
      {NAMES.map((name) => (
        <NumberField
          key={name}
          label={parameterTitle(name)}
          value={draft[name] ?? null}
          onChange={(value) => onChange({ ...draft, [name]: value })}
        />
      ))}
    </Group>
  );
  const submit = (): Promise<void> =>
    commands.sensors.setSettings.mutate({
      runId: run.id,
      partIds: parts.map(({ id }) => id),
      hatch: hatch as Settings,
      border: filledIn(border) > 0 ? (border as Settings) : null,
    });
  return (
    <FormDialog
      title={`Process settings of ${plural(parts.length, 'part')}`}
      submitLabel="Save"
      size={740}
      canSubmit={filledIn(hatch) === NAMES.length && filledIn(border) % NAMES.length === 0}
      onSubmit={submit}
      onClose={onClose}
    >
      {fields('Hatch', hatch, setHatch)}
      {fields('Border', border, setBorder)}
      <Text size="xs" c="dimmed">
        Take them from the CAM tool, since the layer files lack them. The border is optional and holds for the whole
        build. Its exposures are known by their duration.
      </Text>
    </FormDialog>
  );
}
