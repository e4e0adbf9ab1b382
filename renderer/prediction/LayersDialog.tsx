import { Group, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, commands, FIXED, refresh } from '../shared/api';
import { ColumnMapper, isComplete, type Mapping } from '../shared/ColumnMapper';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import { Pending } from '../shared/pieces';

export function LayersDialog({
  folder,
  onImported,
  onClose,
}: {
  folder: string;
  onImported: (runId: number) => void;
  onClose: () => void;
}): ReactElement {
  const { data: preview, error } = useQuery({ ...api.sensors.preview.queryOptions(folder), ...FIXED, gcTime: 0 });
  const [build, setBuild] = useState(folder.split(/[\\/]/).at(-1) ?? '');
  const [layerUm, setLayerUm] = useState<number | null>(null);
  const [firstLayer, setFirstLayer] = useState<number | null>(null);
  const [chosen, setChosen] = useState<Mapping>();
  const [mmPerCount, setMmPerCount] = useState<number | null>(null);
  const mapping = chosen ?? preview?.mapping ?? {};
  const inCounts = mapping.x?.unit === 'counts' || mapping.y?.unit === 'counts';
  const submit = async (): Promise<void> => {
    const layout = preview?.isRenishaw ? null : { mapping, mmPerCount };
    const runId = await commands.sensors.import.mutate({
      folder,
      build,
      layerUm: layerUm ?? 0,
      firstLayer: Math.round(firstLayer ?? 0),
      layout,
      headers: preview?.headers,
    });
    await refresh();
    onImported(runId);
  };
  const isReady =
    preview !== undefined &&
    isComplete(preview, mapping) &&
    layerUm !== null &&
    build.trim() !== '' &&
    (!inCounts || mmPerCount !== null);
  return (
    <FormDialog
      title="Import layer files"
      submitLabel="Import"
      size={preview?.isRenishaw ? 620 : 900}
      canSubmit={isReady}
      closesAtOnce
      onSubmit={submit}
      onClose={onClose}
    >
      {!preview ? (
        <Pending error={error} />
      ) : preview.isRenishaw ? (
        <Text>These are Renishaw layer files.</Text>
      ) : (
        <ColumnMapper sharesUnit preview={preview} mapping={mapping} onChange={setChosen} />
      )}
      <Group grow align="start" gap="xs">
        <TextInput label="Build" value={build} onChange={({ target }) => setBuild(target.value)} />
        <NumberField label="Layer thickness (µm)" data-autofocus value={layerUm} onChange={setLayerUm} />
        <NumberField
          label="First layer above supports"
          placeholder="All layers"
          value={firstLayer}
          onChange={setFirstLayer}
        />
        {inCounts && <NumberField label="Millimetres a count" value={mmPerCount} onChange={setMmPerCount} />}
      </Group>
      <Text size="xs" c="dimmed">
        The files stay where they are. An import that is interrupted goes on from where it stopped.
      </Text>
    </FormDialog>
  );
}
