import { subtract, translate, type Runs } from '../../native/imaging/runs';

/** The edges of a shape's pixels, holes included, so that what is outlined is exactly what was counted. */
export function outlinePath(shape: Runs): Path2D {
  const path = new Path2D();
  for (let i = 0; i < shape.length; i += 3) {
    for (const x of [shape[i + 1], shape[i + 2]]) {
      path.moveTo(x, shape[i]);
      path.lineTo(x, shape[i] + 1);
    }
  }
  const lower = translate(shape, 0, 1);
  for (const edges of [subtract(shape, lower), subtract(lower, shape)]) {
    for (let i = 0; i < edges.length; i += 3) {
      path.moveTo(edges[i + 1], edges[i]);
      path.lineTo(edges[i + 2], edges[i]);
    }
  }
  return path;
}

/** The longest round length (1, 2 or 5 times a power of ten) that fits, as a scale bar's size and its text. */
function scaleBar(mostPx: number, umPerPx: number | null): { px: number; text: string } {
  const most = mostPx * (umPerPx ?? 1);
  const power = 10 ** Math.floor(Math.log10(most));
  const length = power * ([5, 2].find((step) => step * power <= most) ?? 1);
  const round = (value: number): number => Number(value.toPrecision(2));
  const text =
    umPerPx === null
      ? `${round(length)} px`
      : length >= 1000
        ? `${length / 1000} mm`
        : length < 1
          ? `${round(length * 1000)} nm`
          : `${length} µm`;
  return { px: length / (umPerPx ?? 1), text };
}

/** In the bottom-left corner of a canvas that shows `zoom` of its pixels for each of the image's. */
export function drawScaleBar(context: CanvasRenderingContext2D, zoom: number, umPerPx: number | null): void {
  const { px, text } = scaleBar((140 * devicePixelRatio) / zoom, umPerPx);
  const length = (px * zoom) / devicePixelRatio;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, context.canvas.height);
  context.fillStyle = '#000c';
  context.fillRect(8, -42, length + 20, 34);
  Object.assign(context, { fillStyle: '#fff', font: '12px system-ui', textAlign: 'center' });
  context.fillRect(18, -18, length, 4);
  context.fillText(text, 18 + length / 2, -24);
  context.resetTransform();
}
