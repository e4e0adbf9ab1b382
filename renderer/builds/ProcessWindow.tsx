import { Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import { useMemo, useState, type ReactElement } from 'react';
import { PARAMETER_NAMES, parameterTitle, type ParameterName } from '../../native/process/parameters';
import { Chart } from '../shared/Chart';
import { useClasses } from '../shared/classes';
import { Card, choices, Empty } from '../shared/pieces';
import { showMicrograph } from '../shared/selection';
import { powerSpeedChart, trendChart } from './process-charts';
import type { Part } from './types';

export function ProcessWindow({ parts }: { parts: Part[] }): ReactElement {
  const classes = useClasses();
  const [chosen, setChosen] = useState<ParameterName>('energyJMm3');
  const [degree, setDegree] = useState(2);
  const available = useMemo(
    () => PARAMETER_NAMES.filter((name) => parts.some(({ parameters }) => parameters[name] !== undefined)),
    [parts],
  );
  const parameter = useMemo(
    () => (available.includes(chosen) ? chosen : (available.at(0) ?? chosen)),
    [available, chosen],
  );
  const charts = useMemo(() => {
    const measured = parts.filter(({ porosityPercent }) => porosityPercent !== null);
    return [
      trendChart(measured, classes, parameter, 'area', degree),
      powerSpeedChart(parts, classes),
      trendChart(measured, classes, parameter, 'count', degree),
    ].filter(({ data }) => data.length > 0);
  }, [parts, classes, parameter, degree]);
  if (charts.length === 0)
    return (
      <Empty title="Nothing to plot yet">
        The process window needs parts with settings and micrographs. Fill in the Parts tab, then use “Match by name”.
      </Empty>
    );

  const open = ({ partId }: { partId: number }): void => {
    const first = parts.find(({ id }) => id === partId)?.micrographs.at(0);
    if (first) showMicrograph(first.id);
  };
  return (
    <Stack p="sm" gap="sm">
      <Group gap="xs" align="end">
        <NativeSelect
          label="Against"
          value={parameter}
          data={available.map((name) => ({ value: name, label: parameterTitle(name) }))}
          onChange={({ target }) => setChosen(target.value as ParameterName)}
        />
        <NativeSelect
          label="Fit"
          value={String(degree)}
          data={choices({ 1: 'Straight line', 2: 'Parabola' })}
          onChange={({ target }) => setDegree(Number(target.value))}
        />
        <Text size="xs" c="dimmed" mb={6}>
          Click a point to open its micrograph.
        </Text>
      </Group>
      <SimpleGrid cols={2} spacing="sm">
        {charts.map(({ note, ...chart }) => (
          <Card key={chart.title} title={chart.title} note={note}>
            <Chart {...chart} height={340} onPick={open} />
          </Card>
        ))}
      </SimpleGrid>
    </Stack>
  );
}
