import { Button, Group, Menu, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { count, share } from '../../native/wording';
import { api, attempt, commands, FIXED, showDone, type Inputs } from '../shared/api';
import { Chart } from '../shared/Chart';
import { NumberField } from '../shared/NumberField';
import { pickSavePath } from '../shared/pick';
import { Card, choices, Notes, Pending } from '../shared/pieces';

type Approach = Inputs['study']['exportVoxels']['approach'];
const GROUPS = ['Sound', 'Porous'];
const FORMATS = { csv: 'CSV', parquet: 'Parquet', vtk: 'VTK for ParaView' };

export function VoxelsView(): ReactElement {
  const [typedSize, setTypedSize] = useState<number | null>(1);
  const [sizeMm, setSizeMm] = useState(1);
  const [approach, setApproach] = useState<Approach>('uniform');
  const { data, error } = useQuery({ ...api.study.histograms.queryOptions(sizeMm), ...FIXED, gcTime: 0 });
  const charts = useMemo(
    () =>
      data?.features.map(({ title, bins }) => {
        const rows = bins.map(({ from, to, group, count: voxels }) => ({
          value: (from + to) / 2,
          voxels: GROUPS[group],
          share: voxels / (group ? data.porous : data.sound),
        }));
        const options: Plot.PlotOptions = {
          marginLeft: 34,
          x: { label: null, ticks: 4 },
          y: { label: '%', percent: true, ticks: 3, zero: true },
          color: { domain: GROUPS, range: ['#339af0', '#e69f00'] },
          marks: [Plot.line(rows, { x: 'value', y: 'share', stroke: 'voxels', curve: 'step' })],
        };
        return { title, data: rows, options };
      }),
    [data],
  );
  const exportAs = async (format: string): Promise<void> => {
    const outPath = await pickSavePath('Export the voxels of every build', `voxels-${sizeMm}mm.${format}`);
    if (outPath)
      await commands.study.exportVoxels.mutate({ sizeMm, approach, outPath }).then(() => showDone(`Saved ${outPath}`));
  };
  return (
    <Stack p="sm" gap="sm" className="fill scroll">
      <Group align="end" gap="xs">
        <NumberField
          label="Voxel size (mm)"
          w={110}
          value={typedSize}
          onChange={setTypedSize}
          onBlur={() => setSizeMm(typedSize ?? sizeMm)}
          onKeyDown={({ key }) => key === 'Enter' && setSizeMm(typedSize ?? sizeMm)}
        />
        <NativeSelect
          label="Export as"
          data={choices({ uniform: 'Uniform', 'defect-centric': 'Defect-centric' })}
          value={approach}
          onChange={({ target }) => setApproach(target.value as Approach)}
        />
        <Menu>
          <Menu.Target>
            <Button variant="default">Export</Button>
          </Menu.Target>
          <Menu.Dropdown>
            {Object.entries(FORMATS).map(([format, label]) => (
              <Menu.Item key={format} onClick={() => attempt(() => exportAs(format))}>
                {label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        {data && (
          <Text size="xs" mb={6}>
            {count(data.sound + data.porous)} uniform voxels in parts with CT,{' '}
            {share(data.porous / (data.sound + data.porous))} of them porous.
          </Text>
        )}
      </Group>
      <Notes colour="yellow" notes={data?.notes ?? []} />
      {charts ? (
        <SimpleGrid cols={{ base: 3, xl: 6 }} spacing="sm">
          {charts.map((chart) => (
            <Card key={chart.title} title={chart.title.replaceAll('_', ' ')}>
              <Chart {...chart} height={140} />
            </Card>
          ))}
        </SimpleGrid>
      ) : (
        <Pending error={error} />
      )}
    </Stack>
  );
}
