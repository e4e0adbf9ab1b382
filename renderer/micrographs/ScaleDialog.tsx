import { Anchor, Button, Group, NativeSelect, Radio, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { figure, pixelSize } from '../../native/wording';
import { attempt, commands, useAppState, type Inputs } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import { showProblems } from '../shared/Problems';
import type { Micrograph, MicrographRow } from './types';

interface Props {
  micrograph: Micrograph;
  rows: MicrographRow[];
  /** The length of a line that has just been drawn along a scale bar. */
  linePx: number | null;
  onDrawLine: () => void;
  onClose: () => void;
}

export function ScaleDialog({ micrograph, rows, linePx, onDrawLine, onClose }: Props): ReactElement {
  const presets = useAppState()?.scalePresets ?? [];
  const [typed, setTyped] = useState(linePx === null ? (micrograph.scale?.umPerPx ?? null) : null);
  const [presetName, setPresetName] = useState('');
  const [saveAs, setSaveAs] = useState('');
  const [scope, setScope] = useState('this');
  const preset = presets.find(({ name }) => name === presetName);
  const umPerPx = preset?.umPerPx ?? (typed ?? 0) / (linePx ?? 1);
  const unscaled = rows.filter((row) => row.umPerPx === null || row.id === micrograph.id);

  const apply = async (scale: Inputs['micrographs']['setScale']['scale']): Promise<void> => {
    const chosen = scope === 'all' ? rows : scope === 'unscaled' ? unscaled : [micrograph];
    if (scale && saveAs.trim()) await commands.app.setScalePreset.mutate({ name: saveAs, umPerPx });
    showProblems((await commands.micrographs.setScale.mutate({ ids: chosen.map(({ id }) => id), scale })).failures);
  };
  const origin = preset
    ? ({ origin: 'preset', detail: preset.name } as const)
    : linePx === null
      ? ({ origin: 'typed', detail: '' } as const)
      : ({ origin: 'line', detail: `${typed ?? 0} µm over ${figure(linePx, 4)} px` } as const);
  const closeAnd = (action: () => void) => (): void => {
    onClose();
    action();
  };
  return (
    <FormDialog
      title="Set the scale"
      submitLabel="Set the scale"
      canSubmit={umPerPx > 0}
      onSubmit={() => apply({ umPerPx, ...origin })}
      onClose={onClose}
      closesAtOnce
    >
      {linePx === null && presets.length > 0 && (
        <Group align="end" gap="xs">
          <NativeSelect
            className="fill"
            label="Microscope preset"
            value={presetName}
            onChange={({ target }) => setPresetName(target.value)}
            data={[
              { value: '', label: 'None' },
              ...presets.map(({ name, umPerPx: size }) => ({
                value: name,
                label: `${name} (${pixelSize(size)})`,
              })),
            ]}
          />
          {preset && (
            <Button
              variant="default"
              onClick={() => attempt(() => commands.app.setScalePreset.mutate({ name: preset.name, umPerPx: null }))}
            >
              Forget it
            </Button>
          )}
        </Group>
      )}
      {!preset && (
        <>
          <Group align="end" gap="xs">
            <NumberField
              className="fill"
              data-autofocus
              label={linePx === null ? 'Pixel size (µm)' : 'Length of the line (µm)'}
              value={typed}
              onChange={setTyped}
            />
            <Button variant="default" onClick={closeAnd(onDrawLine)}>
              {linePx === null ? 'Measure a scale bar' : 'Draw it again'}
            </Button>
          </Group>
          <TextInput
            label="Save as a preset (optional)"
            placeholder="Microscope and objective"
            value={saveAs}
            onChange={({ target }) => setSaveAs(target.value)}
          />
        </>
      )}
      {umPerPx > 0 && (
        <Text size="xs" c="dimmed">
          At {pixelSize(umPerPx)} this image is {figure((micrograph.width * umPerPx) / 1000)} mm wide.
        </Text>
      )}
      {rows.length > 1 && (
        <Radio.Group label="Apply to" size="xs" value={scope} onChange={setScope}>
          <Radio mt={6} value="this" label="This micrograph" />
          {unscaled.length > 1 && (
            <Radio mt={6} value="unscaled" label={`This and every other without a scale (${unscaled.length})`} />
          )}
          <Radio mt={6} value="all" label={`All micrographs (${rows.length})`} />
        </Radio.Group>
      )}
      {micrograph.scale && micrograph.scale.origin !== 'file' && (
        <Anchor
          component="button"
          type="button"
          size="xs"
          ta="left"
          onClick={closeAnd(() => attempt(() => apply(null)))}
        >
          {micrograph.fileScale
            ? `Go back to the file’s ${pixelSize(micrograph.fileScale.umPerPx)}`
            : 'Remove the scale'}
        </Anchor>
      )}
    </FormDialog>
  );
}
