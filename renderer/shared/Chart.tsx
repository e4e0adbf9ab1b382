import { ActionIcon, Group, Menu, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import * as Plot from '@observablehq/plot';
import { IconDownload } from '@tabler/icons-react';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { attempt } from './api';
import { exportChart, type ChartData } from './chart-export';

export type Drawn = ReturnType<typeof Plot.plot>;

interface Props {
  title: string;
  /** Keep its identity between renders, or the chart is drawn again. */
  options: Plot.PlotOptions;
  /** What the chart shows, for export. */
  data: ChartData;
  height?: number;
  /** Called with the datum under the pointer, in a chart that has a tip. */
  onPick?: (datum: never) => void;
  onDrawn?: (chart: Drawn) => void;
}

/** An Observable Plot chart that fits its box, and exports as SVG, PNG and CSV. */
export function Chart({ title, options, data, height = 220, onPick, onDrawn }: Props): ReactElement {
  const { ref: frame, width } = useElementSize<HTMLDivElement>();
  const holder = useRef<HTMLDivElement>(null);
  const pick = useEffectEvent((datum: unknown) => onPick?.(datum as never));
  const drawn = useEffectEvent((chart: Drawn) => onDrawn?.(chart));
  useEffect(() => {
    if (width === 0) return undefined;
    const chart = Plot.plot({ marginLeft: 46, marginBottom: 36, marginTop: 24, ...options, width, height });
    for (const mark of chart.querySelectorAll('g[aria-label]')) mark.setAttribute('role', 'group');
    chart.setAttribute('role', 'img');
    chart.setAttribute('aria-label', title);
    chart.addEventListener('click', () => {
      if (chart.value) pick(chart.value);
    });
    holder.current?.replaceChildren(chart);
    drawn(chart);
    return () => chart.remove();
  }, [options, width, height, title]);

  const { domain, range } = options.color ?? {};
  const legend =
    domain && range ? [...domain].map((label, i) => ({ label: String(label), colour: String([...range][i]) })) : [];
  return (
    <div ref={frame} className="chart" style={{ position: 'relative', cursor: onPick ? 'pointer' : undefined }}>
      <div ref={holder} style={{ height }} />
      <Group gap="sm" style={{ rowGap: 0 }}>
        {legend.map(({ label, colour }) => (
          <Text key={label} size="xs">
            <span
              aria-hidden
              style={{
                display: 'inline-block',
                width: 9,
                height: 9,
                marginRight: 4,
                borderRadius: 2,
                background: colour,
              }}
            />
            {label}
          </Text>
        ))}
      </Group>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            size="sm"
            pos="absolute"
            top={-2}
            right={0}
            aria-label={`Export the chart: ${title}`}
          >
            <IconDownload size={15} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {(['svg', 'png', 'csv'] as const).map((format) => (
            <Menu.Item
              key={format}
              onClick={() => attempt(() => exportChart({ title, options, data, legend }, format))}
            >
              {format === 'csv' ? 'Data as CSV' : `Chart as ${format.toUpperCase()}`}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </div>
  );
}
