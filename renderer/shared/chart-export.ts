import * as Plot from '@observablehq/plot';
import { commands, showDone } from './api';
import { pickSavePath } from './pick';

/** Rows of plain values, or a function that makes them when there are many. */
export type ChartData = object[] | (() => object[]);

interface Exported {
  title: string;
  options: Plot.PlotOptions;
  data: ChartData;
  legend: { label: string; colour: string }[];
}

const [WIDTH, HEIGHT] = [720, 460];
const PNG_SCALE = 3;

export async function exportChart(chart: Exported, format: 'svg' | 'png' | 'csv'): Promise<void> {
  const path = await pickSavePath(
    'Export the chart',
    `${chart.title.replace(/[^\p{L}\p{N}]+/gu, '-').toLowerCase()}.${format}`,
  );
  if (!path) return;
  if (format === 'csv') {
    await commands.exports.rows.mutate({
      path,
      rows: (typeof chart.data === 'function' ? chart.data() : chart.data) as Record<string, string | number | null>[],
    });
  } else {
    const svg = svgOf(chart);
    await commands.exports.picture.mutate({
      path,
      content: format === 'svg' ? { svg } : { pngBase64: await pngOf(svg) },
    });
  }
  showDone(`Saved ${path}`);
}

/** Drawn afresh in black on white, with the legend inside the picture. */
function svgOf({ options, legend }: Exported): string {
  let x = 0;
  const keys = legend.flatMap(({ label, colour }) => {
    const at = { frameAnchor: 'top-left', dx: x, dy: -40 } as const;
    x += 30 + 6.5 * label.length;
    return [Plot.text(['■'], { ...at, fill: colour }), Plot.text([label], { ...at, dx: at.dx + 13 })];
  });
  const style = { background: 'white', color: 'black', fontSize: '12px', fontFamily: 'Arial, sans-serif' };
  const svg = Plot.plot({
    marginLeft: 56,
    marginBottom: 44,
    ...options,
    marginTop: 52,
    width: WIDTH,
    height: HEIGHT,
    style,
    marks: [...(options.marks ?? []), ...keys],
  });
  return new XMLSerializer().serializeToString(svg);
}

async function pngOf(svg: string): Promise<string> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement('canvas'), {
    width: WIDTH * PNG_SCALE,
    height: HEIGHT * PNG_SCALE,
  });
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL('image/png').split(',')[1];
}
