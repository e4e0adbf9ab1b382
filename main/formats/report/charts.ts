// The report's charts as SVG. Observable Plot, which the window uses, needs a browser's document.
import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from 'd3-scale';
import type { Extremes } from '../../../native/quality/field-statistics';
import type { Bin } from '../../../native/statistics/histogram';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [170, 140, 26, 162, 18, 112];
type Scale = ScaleContinuousNumeric<number, number>;

function framed(x: Scale, y: Scale, [xTitle, yTitle]: [string, string], marks: string[], xTicks = x.ticks(4)): string {
  const text = (left: number, top: number, anchor: string, words: string | number): string =>
    `<text x="${left}" y="${top}" text-anchor="${anchor}">${words}</text>`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-size="7.5" fill="#444">`,
    ...y
      .ticks(4)
      .filter(Number.isInteger)
      .map(
        (tick) =>
          `<path d="M${LEFT} ${y(tick)}H${RIGHT}" stroke="#ddd" stroke-width="0.5"/>${text(LEFT - 4, y(tick) + 2.5, 'end', tick)}`,
      ),
    ...xTicks.map(
      (tick) =>
        `<path d="M${x(tick)} ${BOTTOM}v3" stroke="#444" stroke-width="0.5"/>${text(x(tick), BOTTOM + 12, 'middle', tick)}`,
    ),
    ...marks,
    `<path d="M${LEFT} ${BOTTOM}H${RIGHT}" stroke="#444" stroke-width="0.5"/>`,
    text(RIGHT, HEIGHT - 5, 'end', xTitle),
    text(4, 9, 'start', yTitle),
    '</svg>',
  ].join('');
}

export function sizeChart(bins: Bin[], colourOf: (group: number) => string): string {
  const heights = new Map<number, number>();
  const stacked = bins.map((bin) => ({
    ...bin,
    top: heights.set(bin.from, (heights.get(bin.from) ?? 0) + bin.count).get(bin.from) ?? 0,
  }));
  const x = scaleLog([Math.min(...bins.map(({ from }) => from)), Math.max(...bins.map(({ to }) => to))], [LEFT, RIGHT]);
  const y = scaleLinear([0, Math.max(...heights.values())], [BOTTOM, TOP]).nice(4);
  const bars = stacked.map(
    ({ from, to, top, count, group }) =>
      `<path d="M${x(from)} ${y(top)}H${x(to) - 0.5}V${y(top - count)}H${x(from)}z" fill="${colourOf(group)}"/>`,
  );
  return framed(
    x,
    y,
    ['Largest Feret diameter (µm)', 'Defects'],
    bars,
    x.ticks().filter((tick) => /^[0.]*[13]0*$/.test(String(tick))),
  );
}

export function gumbelChart({ points, fit }: Extremes): string {
  const [first, last] = [points[0], points[points.length - 1]];
  const fitted = (variate: number): number => Math.max(0, fit.location + fit.scale * variate);
  const x = scaleLinear([0, Math.max(last.sqrtAreaUm, fitted(last.y))], [LEFT, RIGHT]).nice(5);
  const y = scaleLinear([first.y, last.y], [BOTTOM, TOP]).nice(4);
  const line = [Math.max(first.y, -fit.location / fit.scale), last.y].map(
    (variate) => `${x(fitted(variate))} ${y(variate)}`,
  );
  const dots = points.map(
    (point) => `<circle cx="${x(point.sqrtAreaUm).toFixed(1)}" cy="${y(point.y).toFixed(1)}" r="1.5" fill="#0072b2"/>`,
  );
  return framed(
    x,
    y,
    ['Largest √area in a field (µm)', 'Reduced variate'],
    [`<path d="M${line.join('L')}" stroke="#d55e00"/>`, ...dots],
  );
}
