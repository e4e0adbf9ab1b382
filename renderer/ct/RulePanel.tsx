import { Button, Group, NativeSelect, Slider, Stack, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { histogram } from '../../native/statistics/histogram';
import { SPHERICITY_LIMITS, type SurfaceMethod, type TypeRule } from '../../native/volume/pores';
import { count, figure, share } from '../../native/wording';
import { api, attempt, commands, refresh, showDone } from '../shared/api';
import { Chart } from '../shared/Chart';
import { ClassName, styleOf, useClasses } from '../shared/classes';
import { NumberField } from '../shared/NumberField';
import { choices, Notes, SmallTable } from '../shared/pieces';
import type { PoreModel, ScanData } from './types';

const METHODS = { 'voxel-faces': 'Voxel faces (a sphere scores 0.68)', smooth: 'Smooth (a sphere scores 1)' };

export function RulePanel({
  scan,
  pores,
  classes,
  sphericity,
  models,
}: ScanData & { models: PoreModel[] }): ReactElement {
  const styles = useClasses();
  const { id, rule } = scan;
  const [dragged, setDragged] = useState<number | null>(null);
  const [bounds, setBounds] = useState<(number | null)[]>(rule.sizeBoundsUm);
  const limit = dragged ?? rule.limit;
  const setRule = (patch: Partial<TypeRule>): void =>
    attempt(() =>
      commands.scans.setRule
        .mutate({ id, rule: { ...rule, ...patch } })
        .then(refresh)
        .finally(() => setDragged(null)),
    );
  const train = useMutation({
    ...api.scans.train.mutationOptions(),
    onSuccess: ({ data, validation }) =>
      showDone(
        `Trained on ${data}: ${share(validation?.accuracy)} accurate in ${validation?.scheme ?? ''}. Choose it under “Type by”.`,
      ),
  });

  // Tiny objects can score far above 1, and would squeeze the rest of the histogram.
  const bins = useMemo(
    () =>
      histogram(
        sphericity.map((score) => Math.min(1.2, score)),
        () => 0,
        { bins: 40 },
      ),
    [sphericity],
  );
  const options = useMemo(
    (): Plot.PlotOptions => ({
      x: { label: 'Sphericity', domain: [0, 1.2] },
      y: { label: 'Pores', grid: true, ticks: 4 },
      marks: [
        Plot.rectY(bins, {
          x1: 'from',
          x2: 'to',
          y: 'count',
          fill: ({ from, to }: (typeof bins)[number]) =>
            styleOf(styles, (from + to) / 2 > limit ? 'keyhole' : 'lack_of_fusion').colour,
        }),
        Plot.ruleX([limit], { strokeWidth: 2 }),
      ],
    }),
    [bins, limit, styles],
  );
  const totals = useMemo(() => {
    const all = ['', ...classes.names].map((name) => ({ name, pores: 0, volume: 0 }));
    classes.classes.forEach((index, pore) => {
      all[index + 1].pores++;
      all[index + 1].volume += pores.volumeMm3[pore];
    });
    return all.filter((total) => total.pores > 0);
  }, [classes, pores]);
  const saveBounds = (): void => {
    const [small, medium] = bounds;
    if (small && medium && bounds.join() !== rule.sizeBoundsUm.join()) setRule({ sizeBoundsUm: [small, medium] });
  };

  return (
    <Stack gap="sm">
      <SmallTable
        head={['Type', 'Pores', 'Volume (mm³)']}
        rows={totals.map((total) => [
          <ClassName key="type" name={total.name} />,
          count(total.pores),
          figure(total.volume),
        ])}
      />
      {bins.length === 0 ? (
        <Notes notes={['Without surface areas there is no sphericity, and so no type by the rule.']} />
      ) : (
        <>
          <Chart title="Sphericity" options={options} data={bins} height={160} />
          <Slider
            ml={38}
            mr={12}
            min={0}
            max={1.2}
            step={0.01}
            label={null}
            thumbLabel="Sphericity limit"
            value={limit}
            onChange={setDragged}
            onChangeEnd={(value) => setRule({ limit: value })}
          />
          <NativeSelect
            label={`Keyhole above ${limit.toFixed(2)}, with surfaces measured by`}
            data={choices(METHODS)}
            value={rule.method}
            onChange={({ target }) =>
              setRule({
                method: target.value as SurfaceMethod,
                limit: SPHERICITY_LIMITS[target.value as SurfaceMethod],
              })
            }
          />
        </>
      )}
      <Group grow gap="xs">
        {['Small below (µm)', 'Large above (µm)'].map((label, i) => (
          <NumberField
            key={label}
            label={label}
            value={bounds[i]}
            onChange={(value) => setBounds(bounds.with(i, value))}
            onBlur={saveBounds}
          />
        ))}
      </Group>
      <Group gap="xs" align="end">
        <NativeSelect
          className="fill"
          label="Type by"
          value={String(scan.modelId ?? '')}
          data={[
            { value: '', label: 'The sphericity rule' },
            ...models.map((model) => ({
              value: String(model.id),
              label: `${model.title}, ${share(model.card.validation?.accuracy, 0)}`,
            })),
          ]}
          onChange={({ target }) =>
            attempt(() => commands.scans.useModel.mutate({ id, modelId: Number(target.value) || null }))
          }
        />
        <Button variant="default" loading={train.isPending} onClick={() => train.mutate()}>
          Train on labels
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        A person’s label outranks both the rule and a model.
      </Text>
    </Stack>
  );
}
