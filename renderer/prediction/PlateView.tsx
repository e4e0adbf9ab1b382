import { Anchor, Button, Checkbox, Group, SegmentedControl, Slider, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { momentsOf } from '../../native/imaging/geometry';
import { boundsOf, unionAll } from '../../native/imaging/runs';
import { quantile } from '../../native/statistics/summary';
import { figure, plural } from '../../native/wording';
import { api, attempt, commands, FIXED, STEADY } from '../shared/api';
import { DataTable, type Column } from '../shared/DataTable';
import { Notes } from '../shared/pieces';
import { PromptDialog } from '../shared/PromptDialog';
import { AlignDialog } from './AlignDialog';
import { FlatMap, rampColour, RampLegend } from './FlatMap';
import { SettingsDialog } from './SettingsDialog';
import type { Run, RunPart } from './types';

const CHANNELS = ['LaserVIEW', 'Plasma', 'Melt pool', 'Duration'];
const CELL_MM = 0.5;

export function PlateView({ run }: { run: Run }): ReactElement {
  const { id: runId, parts, layers } = run;
  const [ticked, setTicked] = useState<number[]>([]);
  const [dialog, setDialog] = useState<{ kind: 'settings' } | { kind: 'rename' | 'align'; part: RunPart } | null>(null);
  const close = (): void => setDialog(null);
  const link = (text: string, label: string, onClick: () => void): ReactElement => (
    <Anchor component="button" size="xs" aria-label={label} onClick={onClick}>
      {text}
    </Anchor>
  );
  const columns: Column[] = [
    {
      title: 'Pick',
      width: '44px',
      isText: true,
      show: (i) => (
        <Checkbox
          aria-label={`Pick ${parts[i].name}`}
          checked={ticked.includes(parts[i].id)}
          onChange={({ target }) =>
            setTicked(target.checked ? [...ticked, parts[i].id] : ticked.filter((id) => id !== parts[i].id))
          }
        />
      ),
    },
    {
      title: 'Part',
      width: 'minmax(80px, 1fr)',
      isText: true,
      show: (i) => link(parts[i].name, `Rename ${parts[i].name}`, () => setDialog({ kind: 'rename', part: parts[i] })),
    },
    {
      title: 'Settings',
      width: '84px',
      isText: true,
      show: (i) => (parts[i].settings ? `${parts[i].settings.powerW} W` : 'Not set'),
    },
    {
      title: 'CT',
      width: 'minmax(150px, 1fr)',
      isText: true,
      show: (i) => {
        const { alignment, isExcluded, name } = parts[i];
        const state = alignment
          ? `Aligned${alignment.residualMm === null ? '' : `, ${figure(alignment.residualMm, 2)} mm`}`
          : 'Align a scan';
        return isExcluded
          ? 'Excluded'
          : link(state, `${state}: ${name}`, () => setDialog({ kind: 'align', part: parts[i] }));
      },
    },
  ];
  const areExcluded =
    parts.filter(({ id }) => ticked.includes(id)).every(({ isExcluded }) => isExcluded) && ticked.length > 0;
  return (
    <>
      <LayerViewer run={run} />
      <section aria-label="Parts on the plate" className="column line-left" style={{ width: 410, flex: 'none' }}>
        <Text p="xs" pb={0} size="xs">
          {plural(run.rowCount, 'exposure')} in {plural(layers.length, 'layer')} of {run.layerUm} µm
        </Text>
        <Group p="xs" gap="xs">
          <Button variant="default" onClick={() => setDialog({ kind: 'settings' })}>
            Process settings
          </Button>
          <Button
            variant="default"
            disabled={ticked.length < 2}
            onClick={() =>
              attempt(() => commands.sensors.merge.mutate({ runId, partIds: ticked }).then(() => setTicked([])))
            }
          >
            Merge
          </Button>
          <Button
            variant="default"
            disabled={ticked.length === 0}
            onClick={() =>
              attempt(() => commands.sensors.setExcluded.mutate({ runId, partIds: ticked, isExcluded: !areExcluded }))
            }
          >
            {areExcluded ? 'Include' : 'Exclude'}
          </Button>
        </Group>
        <DataTable label="Parts" count={parts.length} columns={columns} rowHeight={28} />
        {run.notes.length > 0 && (
          <div className="scroll" tabIndex={0} style={{ maxHeight: 170 }}>
            <Notes colour="yellow" notes={run.notes} />
          </div>
        )}
      </section>
      {dialog?.kind === 'settings' && (
        <SettingsDialog
          run={run}
          parts={ticked.length > 0 ? parts.filter(({ id }) => ticked.includes(id)) : parts}
          onClose={close}
        />
      )}
      {dialog?.kind === 'align' && <AlignDialog runId={runId} part={dialog.part} onClose={close} />}
      {dialog?.kind === 'rename' && (
        <PromptDialog
          title="Name the part"
          label="Name"
          submitLabel="Rename"
          initial={dialog.part.name}
          onSubmit={(name) => commands.builds.renamePart.mutate({ id: dialog.part.id, name })}
          onClose={close}
        />
      )}
    </>
  );
}

function LayerViewer({ run: { id: runId, parts, layers, layerUm } }: { run: Run }): ReactElement {
  const [place, setPlace] = useState(layers.length >> 1);
  const [channel, setChannel] = useState(CHANNELS[2]);
  const { data, error } = useQuery({
    ...api.sensors.layer.queryOptions({ runId, layer: layers[place], channel: CHANNELS.indexOf(channel) }),
    ...FIXED,
    ...STEADY,
    structuralSharing: false,
  });
  const plate = useMemo(() => {
    const patches = parts.map(({ cells }) => Int32Array.from(cells));
    const { left, top, right, bottom } = boundsOf(unionAll(patches));
    const names = patches.map(momentsOf).map(({ x, y }, i) => ({
      x: x * CELL_MM,
      y: y * CELL_MM,
      text: parts[i].isExcluded ? `(${parts[i].name})` : parts[i].name,
    }));
    return {
      bounds: [left, top, right, bottom].map((cell) => cell * CELL_MM),
      names,
      areaMm2: patches.reduce((total, patch) => total + momentsOf(patch).area * CELL_MM ** 2, 0),
    };
  }, [parts]);
  const shown = useMemo(() => {
    const values = data?.values ?? new Float32Array();
    const [low, high] = [quantile(values, 0.02), quantile(values, 0.98)];
    const colours = new Uint8Array(3 * values.length);
    values.forEach((value, i) => colours.set(rampColour((value - low) / (high - low)), 3 * i));
    return {
      low,
      high,
      colours,
      places: data?.placesMm ?? values,
      sideMm: Math.min(0.3, 1.1 * Math.sqrt(plate.areaMm2 / (values.length || 1))),
    };
  }, [data, plate]);
  return (
    <FlatMap label={`${channel} in layer ${layers[place]}`} {...plate} {...shown}>
      <Group pos="absolute" top={8} left={8} gap="sm">
        <SegmentedControl aria-label="Signal" data={CHANNELS} value={channel} onChange={setChannel} />
        {error ? error.message : <RampLegend low={shown.low} high={shown.high} />}
      </Group>
      <div className="stage-note row" style={{ right: 8, bottom: 8, gap: 10, alignItems: 'center' }}>
        Layer {layers[place]} at {figure((layers[place] * layerUm) / 1000)} mm
        <Slider
          w={170}
          size="sm"
          thumbLabel="Layer"
          label={null}
          min={0}
          max={Math.max(1, layers.length - 1)}
          value={place}
          onChange={(next) => setPlace(Math.min(next, layers.length - 1))}
        />
      </div>
    </FlatMap>
  );
}
