import { useElementSize } from '@mantine/hooks';
import * as Plot from '@observablehq/plot';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { colourBytes } from '../../native/colours';
import { clamp, range } from '../../native/statistics/summary';
import { figure } from '../../native/wording';
import { drawScaleBar } from '../shared/outline';

const viridis = Plot.scale({ color: { scheme: 'viridis', domain: [-20, 63] } });
const RAMP = range(64).map((step) => viridis.apply(step) as string);
const RAMP_BYTES = RAMP.map(colourBytes);

/** The colour of a share from 0 to 1. */
export function rampColour(share: number): Uint8Array {
  return RAMP_BYTES[Math.round(63 * clamp(share || 0, 0, 1))];
}

export function RampLegend({ low, high, unit = '' }: { low: number; high: number; unit?: string }): ReactElement {
  return (
    <span className="row" style={{ gap: 6, alignItems: 'center', fontSize: 12 }}>
      {figure(low)}
      <span style={{ width: 80, height: 10, background: `linear-gradient(to right, ${RAMP.join()})` }} />
      {figure(high)}
      {unit}
    </span>
  );
}

interface Props {
  label: string;
  /** Left, front, right and back, in mm. */
  bounds: number[];
  /** x and y of each square, with three colour bytes for it. */
  places: ArrayLike<number>;
  colours: Uint8Array;
  sideMm: number;
  names?: { x: number; y: number; text: string }[];
  children?: ReactNode;
}

/** One layer of the plate from above, with y up. */
export function FlatMap({
  label,
  bounds: [left, front, right, back],
  places,
  colours,
  sideMm,
  names,
  children,
}: Props): ReactElement {
  const { ref: frame, width, height } = useElementSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || width * height === 0) return;
    const image = new ImageData(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    Object.assign(context.canvas, { width: image.width, height: image.height });
    const zoom = Math.min((0.92 * image.width) / (right - left), (0.78 * image.height) / (back - front));
    const toScreen = (x: number, y: number): [number, number] => [
      image.width / 2 + (x - (left + right) / 2) * zoom,
      image.height / 2 - (y - (front + back) / 2) * zoom,
    ];
    const side = Math.max(2, Math.ceil(sideMm * zoom));
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < places.length / 2; i++) {
      const [x, y] = toScreen(places[2 * i], places[2 * i + 1]).map((place) => Math.round(place - side / 2));
      const colour = 0xff000000 | (colours[3 * i + 2] << 16) | (colours[3 * i + 1] << 8) | colours[3 * i];
      for (let row = Math.max(0, y); row < Math.min(image.height, y + side); row++)
        pixels.fill(colour, row * image.width + Math.max(0, x), row * image.width + clamp(x + side, 0, image.width));
    }
    context.putImageData(image, 0, 0);
    Object.assign(context, {
      font: `600 ${13 * devicePixelRatio}px system-ui`,
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: '#fff',
      strokeStyle: '#000',
      lineWidth: 4,
    });
    for (const { x, y, text } of names ?? []) {
      context.strokeText(text, ...toScreen(x, y));
      context.fillText(text, ...toScreen(x, y));
    }
    context.textBaseline = 'alphabetic';
    drawScaleBar(context, zoom, 1000);
  }, [left, front, right, back, places, colours, sideMm, names, width, height]);
  return (
    <div ref={frame} className="stage fill">
      <canvas ref={canvas} className="stage-layer" role="img" aria-label={label} />
      {children}
    </div>
  );
}
