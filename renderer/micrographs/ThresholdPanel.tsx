import { Button, Group, NativeSelect, Slider, Stack, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useMemo, type ReactElement } from 'react';
import { sum } from '../../native/statistics/summary';
import { percent } from '../../native/wording';
import { attempt } from '../shared/api';
import { Chart } from '../shared/Chart';
import { choices, Empty, Stat } from '../shared/pieces';
import { adjust } from './actions';
import type { Micrograph, MicrographRow, Result } from './types';

interface Props {
  micrograph: Micrograph;
  result: Result;
  rows: MicrographRow[];
  preview: number | null;
  onPreview: (threshold: number | null) => void;
}

export function ThresholdPanel(props: Props): ReactElement {
  const { micrograph, result } = props;
  if (result.greyScale) return <GreyThreshold {...props} greyScale={result.greyScale} />;
  return (
    <Stack gap="sm">
      {micrograph.summary.isMask ? (
        <Text>This is a binary mask, so it needs no threshold.</Text>
      ) : (
        <Empty title="No threshold">{micrograph.summary.notes[0]}</Empty>
      )}
      <NativeSelect
        label="In a mask, pores are"
        data={choices({ automatic: 'Found automatically', black: 'Black', white: 'White' })}
        value={micrograph.adjustments.maskPores}
        onChange={({ target }) => attempt(() => adjust([micrograph.id], { maskPores: target.value }))}
      />
    </Stack>
  );
}

function GreyThreshold({
  micrograph,
  rows,
  preview,
  onPreview,
  greyScale,
}: Props & { greyScale: NonNullable<Result['greyScale']> }): ReactElement {
  const threshold = preview ?? greyScale.threshold;
  const reference = micrograph.isPlainOtsu ? 'white' : 'the metal’s grey';
  const data = useMemo(
    () => greyScale.histogram.slice(0, 130).map((pixels, greyPercent) => ({ greyPercent, pixels })),
    [greyScale],
  );
  const options = useMemo(
    (): Plot.PlotOptions => ({
      marginLeft: 10,
      marginRight: 10,
      x: { label: `% of ${reference}`, domain: [0, 130] },
      y: { type: 'symlog', axis: null },
      marks: [
        Plot.rectY(data, {
          x1: 'greyPercent',
          x2: ({ greyPercent }: (typeof data)[number]) => greyPercent + 1,
          y: 'pixels',
          fill: ({ greyPercent }: (typeof data)[number]) =>
            greyPercent + 0.5 < 100 * threshold ? '#ff5c5c' : '#868e96',
        }),
        Plot.ruleX([100 * greyScale.automaticThreshold], { strokeDasharray: '3 3' }),
        Plot.ruleX([100 * threshold], { strokeWidth: 2 }),
      ],
    }),
    [data, threshold, greyScale, reference],
  );
  const darker = (100 * sum(greyScale.histogram.slice(0, Math.round(100 * threshold)))) / sum(greyScale.histogram);
  const apply = (ids: number[], value: number | null): void =>
    attempt(() => adjust(ids, { threshold: value }).finally(() => onPreview(null)));
  return (
    <Stack gap="sm">
      <Chart title="Grey histogram" options={options} data={data} height={170} />
      <Slider
        min={2}
        max={98}
        thumbLabel="Threshold"
        label={null}
        value={Math.round(100 * threshold)}
        onChange={(value) => onPreview(value / 100)}
      />
      <Group grow>
        <Stat label="Threshold" value={`${Math.round(100 * threshold)}%`} note={`of ${reference}`} />
        {preview === null ? (
          <Stat label="Porosity" value={percent(micrograph.porosityPercent)} note="as analysed" />
        ) : (
          <Stat label="Darker pixels" value={`≈ ${percent(darker)}`} note="specks included" />
        )}
      </Group>
      <Group grow gap="xs">
        <Button onClick={() => apply([micrograph.id], threshold)}>Use here</Button>
        <Button
          variant="default"
          disabled={rows.length < 2}
          onClick={() =>
            apply(
              rows.map(({ id }) => id),
              threshold,
            )
          }
        >
          Use for all {rows.length}
        </Button>
      </Group>
      <Group grow gap="xs">
        <Button
          variant="default"
          disabled={micrograph.adjustments.threshold === null && preview === null}
          onClick={() => (micrograph.adjustments.threshold === null ? onPreview(null) : apply([micrograph.id], null))}
        >
          Automatic here
        </Button>
        <Button
          variant="default"
          disabled={!rows.some((row) => row.hasOwnThreshold)}
          onClick={() =>
            apply(
              rows.filter((row) => row.hasOwnThreshold).map(({ id }) => id),
              null,
            )
          }
        >
          Automatic for all
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        Drag the slider to preview a threshold in red on the image. The dashed line is the automatic one. Labels are
        kept when the threshold changes.
      </Text>
    </Stack>
  );
}
