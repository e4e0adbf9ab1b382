import { Group } from '@mantine/core';
import {
  IconEye,
  IconEyeOff,
  IconFocusCentered,
  IconPolygon,
  IconPolygonOff,
  IconRulerMeasure,
} from '@tabler/icons-react';
import type OpenSeadragon from 'openseadragon';
import { useEffect, useEffectEvent, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Point } from '../../native/imaging/rasterise';
import { UNCLASSIFIED } from '../../native/learning/class-styles';
import { useClasses } from '../shared/classes';
import { useKeys } from '../shared/keys';
import { drawScaleBar } from '../shared/outline';
import { IconButton } from '../shared/pieces';
import { select, useSelection } from '../shared/selection';
import { OverlayPainter, type View } from './overlay-painter';
import { classIndexOf, type Micrograph, type Result, type Tool } from './types';
import { moveTo, useDeepZoom, viewOf } from './use-deep-zoom';

const TOOLS = [
  {
    name: 'scale',
    icon: IconRulerMeasure,
    label: 'Measure a scale bar',
    hint: 'Click each end of the scale bar. Zoom in first for a finer reading.',
  },
  {
    name: 'region',
    icon: IconPolygon,
    label: 'Draw the region to examine',
    hint: 'Click each corner of the region, then press Enter or click the first corner.',
  },
  {
    name: 'exclusion',
    icon: IconPolygonOff,
    label: 'Draw an area to leave out',
    hint: 'Click each corner of the area, then press Enter or click the first corner.',
  },
] as const;
const REACH_PX = 8;

interface Props {
  micrograph: Micrograph;
  result: Result;
  defect: number | null;
  tool: Tool;
  preview: number | null;
  sizeRange: [number, number] | null;
  onTool: (tool: Tool) => void;
  onDrawn: (points: Point[]) => void;
  onPicked: () => void;
}

export function Viewer({
  micrograph,
  result,
  defect,
  tool,
  preview,
  sizeRange,
  onTool,
  onDrawn,
  onPicked,
}: Props): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewer = useDeepZoom(holder, micrograph);
  const styles = useClasses();
  const [showsOutlines, setShowsOutlines] = useState(true);
  const [points, setPoints] = useState<Point[]>([]);
  const [hasTiles, setHasTiles] = useState<boolean | 'failed'>(false);
  const { width, height, analysisId } = micrograph;
  const painter = useMemo(() => new OverlayPainter(result, { width, height }), [result, width, height]);

  const draw = useEffectEvent(() => {
    const context = canvas.current?.getContext('2d');
    if (!viewer || !context) return;
    const tiles = viewer.drawer.canvas;
    if (tiles.width * tiles.height === 0) return;
    if (context.canvas.width !== tiles.width || context.canvas.height !== tiles.height)
      Object.assign(context.canvas, { width: tiles.width, height: tiles.height });
    const view = viewOf(viewer);
    const sizes = result.measurements.diameter;
    const colourOf = (i: number): string | null =>
      sizeRange && (sizes[i] < sizeRange[0] || sizes[i] > sizeRange[1])
        ? null
        : (styles[classIndexOf(micrograph, i)] ?? UNCLASSIFIED).colour;
    const picture =
      preview === null ? undefined : tiles.getContext('2d')?.getImageData(0, 0, tiles.width, tiles.height);
    if (showsOutlines)
      painter.paint(context, view, {
        colourOf,
        selected: defect,
        preview: preview !== null && picture ? { threshold: preview, picture } : null,
      });
    else context.clearRect(0, 0, tiles.width, tiles.height);
    drawPoints(context, view, points);
    drawScaleBar(context, view.zoom, micrograph.scale?.umPerPx ?? null);
  });
  useEffect(() => draw(), [viewer, painter, micrograph, styles, defect, preview, sizeRange, showsOutlines, points]);

  const changeTool = (next: Tool): void => {
    setPoints([]);
    onTool(next);
    viewer?.canvas.focus();
  };
  const finish = (drawn: Point[]): void => {
    setPoints([]);
    onDrawn(drawn);
  };
  const click = useEffectEvent(({ quick, position }: OpenSeadragon.CanvasClickEvent) => {
    if (!viewer || !quick) return;
    const { x, y } = viewer.viewport.pointFromPixel(position, true);
    const reach = (REACH_PX * devicePixelRatio) / viewOf(viewer).zoom;
    if (tool === 'pan') {
      const index = painter.defectAt(x, y, reach);
      select({ defect: index === null ? null : { analysisId, index }, target: null });
      if (index !== null) onPicked();
    } else if (tool === 'scale' && points.length === 1) finish([points[0], [x, y]]);
    else if (points.length >= 3 && Math.hypot(x - points[0][0], y - points[0][1]) < reach) finish(points);
    else setPoints([...points, [x, y]]);
  });
  useEffect(() => {
    viewer?.addHandler('update-viewport', () => draw());
    viewer?.addHandler('canvas-click', (event) => click(event));
    viewer?.addOnceHandler('tile-loaded', () => setHasTiles(true));
    viewer?.addOnceHandler('tile-load-failed', () => setHasTiles((loaded) => loaded || 'failed'));
  }, [viewer]);

  const target = useSelection((selection) => selection.target);
  useEffect(() => {
    const place = target === 'defect' ? defect !== null && painter.placeOf(defect) : target;
    if (!viewer || !place) return;
    moveTo(viewer, place);
    select({ target: null });
  }, [viewer, target, defect, painter]);

  useKeys({
    h: () => setShowsOutlines(!showsOutlines),
    escape: () => (tool === 'pan' ? select({ defect: null }) : changeTool('pan')),
    enter: points.length >= 3 ? () => finish(points) : undefined,
  });
  const hint =
    hasTiles === 'failed'
      ? 'The image cannot be read. Its stored file is missing or damaged.'
      : hasTiles
        ? TOOLS.find(({ name }) => name === tool)?.hint
        : 'Loading the image…';
  return (
    <div className="stage fill" style={{ cursor: tool === 'pan' ? undefined : 'crosshair' }}>
      <div ref={holder} className="stage-layer" />
      <canvas ref={canvas} className="stage-layer" style={{ pointerEvents: 'none' }} />
      <Group pos="absolute" top={8} left={8} gap={4}>
        <IconButton
          icon={IconFocusCentered}
          label="Show the whole image (0)"
          onClick={() => viewer?.viewport.goHome()}
        />
        <IconButton
          icon={showsOutlines ? IconEye : IconEyeOff}
          label="Hide or show the outlines (H)"
          onClick={() => setShowsOutlines(!showsOutlines)}
        />
        {TOOLS.map(({ name, icon, label }) => (
          <IconButton
            key={name}
            icon={icon}
            label={label}
            pressed={tool === name}
            onClick={() => changeTool(tool === name ? 'pan' : name)}
          />
        ))}
      </Group>
      {hint && (
        <div className="stage-note" role="status" style={{ top: 46, left: 8, pointerEvents: 'none' }}>
          {hint}
        </div>
      )}
      {showsOutlines && micrograph.summary.examinedPx < width * height && (
        <div className="stage-note" style={{ right: 8, bottom: 8, pointerEvents: 'none' }}>
          Blue: not examined
        </div>
      )}
    </div>
  );
}

function drawPoints(context: CanvasRenderingContext2D, { zoom, offsetX, offsetY }: View, points: Point[]): void {
  Object.assign(context, { strokeStyle: '#ffd43b', fillStyle: '#ffd43b', lineWidth: 2 * devicePixelRatio });
  context.beginPath();
  for (const [x, y] of points.map(([xPx, yPx]) => [xPx * zoom + offsetX, yPx * zoom + offsetY])) {
    context.lineTo(x, y);
    context.fillRect(x - 3 * devicePixelRatio, y - 3 * devicePixelRatio, 6 * devicePixelRatio, 6 * devicePixelRatio);
  }
  context.stroke();
}
