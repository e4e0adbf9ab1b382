import { Stack, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useMemo, type ReactElement } from 'react';
import { sortedOrder } from '../../native/statistics/order';
import { range, sum } from '../../native/statistics/summary';
import { count } from '../../native/wording';
import { Chart } from '../shared/Chart';
import { classScale, styleOf, useClasses } from '../shared/classes';
import { select } from '../shared/selection';
import type { ScanData } from './types';

const MOST_DOTS = 2000;
const LARGEST_DOTS = 300;
const BANDS = 30;

export function PoreCharts(data: ScanData): ReactElement {
  return (
    <Stack gap="sm">
      {data.sphericity.some((score) => score > 0) && <ShapeChart {...data} />}
      {data.pores.centresMm && data.scan.summary.count > 0 && <HeightChart {...data} />}
      {!data.pores.centresMm && (
        <Text size="xs" c="dimmed">
          Porosity along the height needs the pores’ positions.
        </Text>
      )}
    </Stack>
  );
}

function ShapeChart({ scan, classes, sphericity, diametersUm, selected }: ScanData): ReactElement {
  const styles = useClasses();
  const shown = useMemo(() => {
    const step = Math.ceil(diametersUm.length / MOST_DOTS);
    return [...sortedOrder(new Float32Array(diametersUm), true)].filter(
      (pore, rank) => diametersUm[pore] > 0 && (rank < LARGEST_DOTS || rank % step === 0),
    );
  }, [diametersUm]);
  const chart = useMemo(() => {
    const rowOf = (pore: number): { pore: number; type: string; diameterUm: number; sphericity: number } => ({
      pore: pore + 1,
      type: styleOf(styles, classes.names[classes.classes[pore]]).label,
      diameterUm: diametersUm[pore],
      sphericity: sphericity[pore],
    });
    const place = { x: 'diameterUm', y: 'sphericity', clip: true };
    const options: Plot.PlotOptions = {
      insetLeft: 6,
      insetRight: 6,
      x: { type: 'log', label: 'Equivalent diameter (µm)', tickFormat: '~g', ticks: 4 },
      y: { label: 'Sphericity', domain: [0, 1.2], grid: true },
      color: classScale([...new Set(classes.classes)].sort().map((index) => styleOf(styles, classes.names[index]))),
      marks: [
        Plot.dot(shown.map(rowOf), { ...place, fill: 'type', r: 2, tip: true }),
        Plot.ruleY([scan.rule.limit], { strokeDasharray: '4 3' }),
        Plot.dot(selected === null ? [] : [rowOf(selected)], { ...place, r: 7, strokeWidth: 2 }),
      ],
    };
    return { options, data: () => range(diametersUm.length).map(rowOf) };
  }, [shown, classes, styles, sphericity, diametersUm, scan.rule.limit, selected]);
  return (
    <div>
      <Text fw={600}>Sphericity against size</Text>
      <Chart
        title="Sphericity against size"
        {...chart}
        height={230}
        onPick={({ pore }: { pore: number }) => select({ pore: pore - 1 })}
      />
      {shown.length < diametersUm.length && (
        <Text size="xs" c="dimmed">
          The largest pores and a sample: {count(shown.length)} in all. The exported data has every pore.
        </Text>
      )}
    </div>
  );
}

function HeightChart({ scan, pores, partVoxels, selected }: ScanData): ReactElement {
  const voxelMm = (scan.summary.voxelUm ?? 0) / 1000;
  const data = useMemo(() => {
    const heights = pores.volumeMm3.map((_, pore) => pores.centresMm?.[3 * pore + 2] ?? NaN);
    const sorted = heights.filter(Number.isFinite).sort();
    // A stack's bands are whole slices, so that each has a known volume of part.
    const slicesPerBand = Math.ceil((partVoxels?.length ?? 0) / BANDS);
    const [bottom, thickness] = partVoxels
      ? [0, slicesPerBand * voxelMm]
      : [sorted[0], (1.000001 * (sorted[sorted.length - 1] - sorted[0])) / BANDS || 1];
    const volumes = new Float64Array(BANDS);
    heights.forEach((height, pore) => (volumes[Math.floor((height - bottom) / thickness)] += pores.volumeMm3[pore]));
    const whole = (band: number): number =>
      partVoxels
        ? (sum(partVoxels.slice(band * slicesPerBand, (band + 1) * slicesPerBand)) * voxelMm ** 3) / 100
        : thickness;
    return range(BANDS).flatMap((band) =>
      whole(band) > 0
        ? [
            {
              fromMm: bottom + band * thickness,
              toMm: bottom + (band + 1) * thickness,
              value: volumes[band] / whole(band),
            },
          ]
        : [],
    );
  }, [pores, partVoxels, voxelMm]);
  const options = useMemo(
    (): Plot.PlotOptions => ({
      x: { label: partVoxels ? 'Porosity (%)' : 'Pore volume (mm³ per mm)', grid: true, ticks: 5 },
      y: { label: 'z (mm)' },
      marks: [
        Plot.rectX(data, { y1: 'fromMm', y2: 'toMm', x: 'value', fill: '#339af0', insetBottom: 1 }),
        Plot.ruleY(selected === null ? [] : [pores.centresMm?.[3 * selected + 2]], { strokeWidth: 2 }),
      ],
    }),
    [data, partVoxels, pores, selected],
  );
  return (
    <div>
      <Text fw={600}>Along the height</Text>
      <Chart title="Along the height" options={options} data={data} height={230} />
    </div>
  );
}
