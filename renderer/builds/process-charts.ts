import * as Plot from '@observablehq/plot';
import type { ClassStyle } from '../../native/learning/class-styles';
import { parameterTitle, type ParameterName } from '../../native/process/parameters';
import { fitPolynomial } from '../../native/statistics/fit';
import { range } from '../../native/statistics/summary';
import { classScale, styleOf } from '../shared/classes';
import type { Part } from './types';

interface ProcessChart {
  title: string;
  note?: string;
  options: Plot.PlotOptions;
  data: { part: string; partId: number }[];
}

const POROSITY = { name: 'porosity', label: 'All defects', letter: '', colour: '#868e96', guide: '' };

function stylesIn(parts: Part[], classes: ClassStyle[]): ClassStyle[] {
  const byStarter = parts.some(({ isByStarter }) => isByStarter);
  return classes
    .filter(({ name }) => parts.some((part) => part.classes.some((total) => total.name === name)))
    .map(({ name }) => styleOf(classes, name, byStarter));
}

/** Area fraction or count by class against a parameter, with a fit for each class. */
export function trendChart(
  parts: Part[],
  classes: ClassStyle[],
  parameter: ParameterName,
  measure: 'area' | 'count',
  degree: number,
): ProcessChart {
  const styles = [POROSITY, ...stylesIn(parts, classes)];
  const label = measure === 'area' ? 'Area fraction (%)' : 'Defects per mm²';
  const data = parts.flatMap((part) =>
    styles.flatMap((style) => {
      // A part that has no classes yet has no zero in any of them.
      if (style !== POROSITY && part.classes.some(({ name }) => name === '')) return [];
      const totals = part.classes.filter(({ name }) => style === POROSITY || name === style.name);
      const y =
        totals.reduce((total, { areaPercent, count }) => total + (measure === 'area' ? areaPercent : count), 0) /
        (measure === 'area' ? 1 : (part.examinedMm2 ?? NaN));
      const x = part.parameters[parameter];
      return x === undefined || Number.isNaN(y) ? [] : [{ part: part.name, partId: part.id, class: style.label, x, y }];
    }),
  );
  const fits = styles.flatMap((style) => {
    const own = data.filter((point) => point.class === style.label);
    const xs = own.map(({ x }) => x);
    const fit = fitPolynomial(
      xs,
      own.map(({ y }) => y),
      degree,
    );
    const curve = range(41).map((step) => Math.min(...xs) + (step / 40) * (Math.max(...xs) - Math.min(...xs)));
    return fit && Number.isFinite(fit.rSquared)
      ? [
          {
            style,
            rSquared: fit.rSquared,
            points: curve.map((x) => ({ class: style.label, x, y: fit.at(x) >= 0 ? fit.at(x) : NaN })),
          },
        ]
      : [];
  });
  return {
    title: measure === 'area' ? 'Area fraction by class' : 'Count by class',
    note:
      data.length === 0
        ? 'Counts per mm² need a scale.'
        : fits.length > 0
          ? `R²: ${fits.map(({ style, rSquared }) => `${style.label} ${rSquared.toFixed(2)}`).join('; ')}.`
          : 'Too few parts for a fit.',
    data,
    options: {
      x: { label: parameterTitle(parameter), nice: true },
      y: { label, grid: true, zero: true },
      color: classScale(styles),
      marks: [
        Plot.line(
          fits.flatMap(({ points }) => points),
          { x: 'x', y: 'y', stroke: 'class', strokeWidth: 1.2 },
        ),
        Plot.dot(data, { x: 'x', y: 'y', fill: 'class', r: 4, channels: { Part: 'part' }, tip: true }),
      ],
    },
  };
}

const DENSITY_BANDS = [
  { from: 99.9, label: '≥ 99.9%', colour: '#fde725' },
  { from: 99.5, label: '99.5 to 99.9%', colour: '#7ad151' },
  { from: 99, label: '99 to 99.5%', colour: '#2fb47c' },
  { from: 97, label: '97 to 99%', colour: '#4aa3c7' },
  { from: 0, label: '< 97%', colour: '#a98ad6' },
];

export function powerSpeedChart(parts: Part[], classes: ClassStyle[]): ProcessChart {
  const styles = stylesIn(parts, classes);
  const data = parts.flatMap(
    ({ id, name, parameters: { powerW, speedMmS, densityPercent }, porosityPercent, classes: totals }) => {
      const density = porosityPercent === null ? densityPercent : 100 - porosityPercent;
      if (powerW === undefined || speedMmS === undefined || density === undefined) return [];
      const dominant = styles.find(
        (style) => style.name === totals.toSorted((a, b) => b.areaPercent - a.areaPercent).at(0)?.name,
      );
      return [
        {
          part: name,
          partId: id,
          powerW,
          speedMmS,
          densityPercent: density,
          band: DENSITY_BANDS.find(({ from }) => density >= from)?.label,
          dominant: dominant?.label ?? '',
          letter: dominant?.letter ?? '',
        },
      ];
    },
  );
  const place = { x: 'speedMmS', y: 'powerW' };
  return {
    title: 'Power–speed map',
    note: `Colour is the relative density: from the micrographs, or else as measured. The letter is the class with the most area${styles.length > 0 ? ` (${styles.map(({ letter, label }) => `${letter} ${label.toLowerCase()}`).join(', ')})` : ''}.`,
    data,
    options: {
      inset: 14,
      x: { label: parameterTitle('speedMmS'), grid: true },
      y: { label: parameterTitle('powerW'), grid: true },
      color: { domain: DENSITY_BANDS.map(({ label }) => label), range: DENSITY_BANDS.map(({ colour }) => colour) },
      marks: [
        Plot.dot(data, {
          ...place,
          fill: 'band',
          r: data.length > 150 ? 6 : 10,
          channels: { Part: 'part', Density: 'densityPercent' },
          tip: true,
        }),
        Plot.text(data, { ...place, text: 'letter', fill: 'black', fontWeight: 700, pointerEvents: 'none' }),
      ],
    },
  };
}
