import { Box } from '@mantine/core';
import { useViewportSize } from '@mantine/hooks';
import * as Plot from '@observablehq/plot';
import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactElement } from 'react';
import { polygonRuns, type Point } from '../../native/imaging/rasterise';
import { contains } from '../../native/imaging/runs';
import { api, FIXED } from '../shared/api';
import { Chart, type Drawn } from '../shared/Chart';
import { classScale, styleOf, useClasses } from '../shared/classes';
import { Card, Empty, Pending } from '../shared/pieces';
import { keyOf, showInGallery } from '../shared/selection';

export function DefectMap(): ReactElement {
  const { data: points, error } = useQuery({ ...api.models.map.queryOptions(), ...FIXED, gcTime: 0 });
  const styles = useClasses();
  const { height } = useViewportSize();
  const options = useMemo((): Plot.PlotOptions => {
    const rows = points ?? [];
    const label = (point: (typeof rows)[number]): string => styleOf(styles, point.class).label;
    return {
      x: { label: 'First principal component' },
      y: { label: 'Second principal component' },
      color: classScale([...new Set(rows.map((point) => point.class))].sort().map((name) => styleOf(styles, name))),
      marks: [
        Plot.dot(
          rows.filter(({ isLabelled }) => !isLabelled),
          { x: 'x', y: 'y', stroke: label, r: 2, strokeWidth: 1 },
        ),
        Plot.dot(
          rows.filter(({ isLabelled }) => isLabelled),
          { x: 'x', y: 'y', fill: label, r: 3 },
        ),
      ],
    };
  }, [points, styles]);
  if (!points) return <Pending error={error} />;
  if (points.length === 0)
    return <Empty title="No defects yet">Add micrographs, and their defects are laid out here by shape.</Empty>;

  const enableLasso = (chart: Drawn): void => {
    const line = chart.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'polygon'));
    Object.assign(line.style, { fill: '#8883', stroke: 'currentColor' });
    Object.assign(chart.style, { cursor: 'crosshair', touchAction: 'none', userSelect: 'none' });
    let lasso: Point[] | null = null;
    chart.onpointerdown = ({ pointerId }) => {
      chart.setPointerCapture(pointerId);
      lasso = [];
    };
    chart.onpointermove = ({ clientX, clientY }) => {
      const { left, top } = chart.getBoundingClientRect();
      lasso?.push([clientX - left, clientY - top]);
      line.setAttribute('points', lasso?.join(' ') ?? '');
    };
    chart.onpointerup = () => {
      const inside = polygonRuns(lasso ?? []);
      const [across, down] = [chart.scale('x'), chart.scale('y')];
      const caught = points.filter(({ x, y }) =>
        contains(inside, Math.floor(across?.apply(x) as number), Math.floor(down?.apply(y) as number)),
      );
      lasso = null;
      if (caught.length > 0) showInGallery('Lassoed on the map', caught.map(keyOf));
    };
  };
  return (
    <Box p="sm">
      <Card
        title="Defects by shape"
        note="Similar shapes lie together. Filled dots are labelled, and rings are predictions. Drag round a group to open it in the gallery and label it. At most 6,000 are shown."
      >
        <Chart
          title="Map of defects"
          options={options}
          data={points}
          height={Math.max(300, height - 210)}
          onDrawn={enableLasso}
        />
      </Card>
    </Box>
  );
}
