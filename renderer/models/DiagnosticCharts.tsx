import * as Plot from '@observablehq/plot';
import { useMemo, type ReactElement } from 'react';
import type { Outputs } from '../shared/api';
import { Chart } from '../shared/Chart';
import { Card } from '../shared/pieces';

const BLUE = '#339af0';
const MOST_BARS = 12;

interface Shown {
  title: string;
  note?: string;
  data: object[];
  options: Plot.PlotOptions;
  height?: number;
}

function chartsOf(report: Outputs['models']['report']): Shown[] {
  const curve = (title: string, label: string, data: typeof report.byDepth, note?: string): Shown => ({
    title,
    note,
    data,
    options: {
      x: { label },
      y: {
        label: 'Accuracy (%)',
        percent: true,
        grid: true,
        domain: [Math.floor(20 * Math.min(0.9, ...data.map(({ accuracy }) => accuracy))) * 5, 100],
      },
      marks: [Plot.lineY(data, { x: 'x', y: 'accuracy', stroke: BLUE, marker: true, tip: true })],
    },
  });
  const names = report.featureNames;
  const importances = report.importances
    .map((importance, i) => ({ feature: names[i], importance }))
    .sort((a, b) => b.importance - a.importance);
  const pairs = report.correlations.flatMap((row, i) =>
    row.map((correlation, j) => ({ first: names[i], second: names[j], correlation })),
  );
  const explained = report.explained.map((variance, i) => ({ components: i + 1, variance }));
  const order = names.slice(0, report.correlations.length);
  const charts: Shown[] = [
    curve(
      'Learning curve',
      'Training labels',
      report.learningCurve,
      'Still rising at the right? Then more labels will help.',
    ),
    {
      title: 'Feature importance',
      note: 'Each feature’s share of the fall in a forest’s impurity.',
      data: importances,
      options: {
        marginLeft: 150,
        x: { label: 'Importance (%)', percent: true },
        y: { label: null },
        marks: [
          Plot.barX(importances.slice(0, MOST_BARS), { x: 'importance', y: 'feature', fill: BLUE, sort: { y: '-x' } }),
        ],
      },
    },
    curve('Accuracy against tree depth', 'Depth', report.byDepth),
    curve('Accuracy against tree count', 'Trees', report.byTreeCount),
    {
      title: 'Explained variance',
      data: explained,
      options: {
        x: { label: 'Principal components' },
        y: { label: 'Variance (%)', percent: true, domain: [0, 100], grid: true },
        marks: [Plot.lineY(explained, { x: 'components', y: 'variance', stroke: BLUE, tip: true })],
      },
    },
    {
      title: 'Feature correlations',
      note: 'Red is −1 and blue is +1. Columns are in the order of the rows.',
      data: pairs,
      height: Math.max(200, 12 * order.length + 30),
      options: {
        marginLeft: 150,
        marginBottom: 4,
        x: { axis: null, domain: order },
        y: { label: null, domain: order, tickSize: 0 },
        color: { type: 'diverging', scheme: 'RdBu', domain: [-1, 1] },
        marks: [Plot.cell(pairs, { x: 'second', y: 'first', fill: 'correlation', tip: true })],
      },
    },
  ];
  return charts.filter(({ data }) => data.length > 0);
}

export function DiagnosticCharts({ report }: { report: Outputs['models']['report'] }): ReactElement[] {
  const charts = useMemo(() => chartsOf(report), [report]);
  return charts.map(({ note, ...chart }) => (
    <Card key={chart.title} title={chart.title} note={note}>
      <Chart {...chart} />
    </Card>
  ));
}
