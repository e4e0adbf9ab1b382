import { pixelAreaUm2, type PixelSize } from '../../native/imaging/image';
import { MEASURE_NAMES, MEASURES, type MeasureName } from '../../native/imaging/measures';
import { FLAGS } from '../../native/learning/predictions';
import type { AnalysisResult, AnalysisSummary } from './analysis-result';
import { classOf, classTotals, netPorosity, type DefectClasses } from './defect-classes';
import { snakeCase, type Sheet, type Value } from './table-export';

/** A micrograph as the exported tables describe it. */
export interface ExportedMicrograph {
  name: string;
  sha256: string | null;
  scale: (PixelSize & { origin: string }) | null;
  summary: AnalysisSummary;
  classes: DefectClasses;
  recipe: string;
  model: string | null;
  result(): Promise<Pick<AnalysisResult, 'measurements' | 'touchesEdge'>>;
}

function header(name: MeasureName, unit: string): string {
  const suffix = { 0: name === 'orientation' ? '_deg' : '', 1: `_${unit}`, 2: `_${unit}2`, [-2]: `_per_100${unit}2` }[
    MEASURES[name].dimension
  ];
  return snakeCase(name) + suffix;
}

/** Sizes in µm, and also in pixels where a micrograph has no scale, so that no column mixes the two. */
export function defectSheet(micrographs: ExportedMicrograph[]): Sheet {
  const sized = MEASURE_NAMES.filter((name) => MEASURES[name].dimension !== 0);
  const columns = [
    ...(micrographs.some(({ scale }) => scale) ? sized.map((name) => ({ name, unit: 'um' })) : []),
    ...(micrographs.some(({ scale }) => !scale)
      ? sized.filter((name) => name !== 'area').map((name) => ({ name, unit: 'px' }))
      : []),
    ...MEASURE_NAMES.filter((name) => !sized.includes(name)).map((name) => ({ name, unit: '' })),
  ];
  async function* rows(): AsyncGenerator<Value[]> {
    for (const micrograph of micrographs) {
      const { classes, scale } = micrograph;
      const { measurements, touchesEdge } = await micrograph.result();
      const sources = columns.map(({ name, unit }) => ({
        values: measurements[name],
        factor: unit === 'um' ? (scale?.umPerPx ?? NaN) ** MEASURES[name].dimension : 1,
      }));
      for (let i = 0; i < touchesEdge.length; i++) {
        const isPredicted = classes.predicted[i] >= 0;
        const row: Value[] = [
          micrograph.name,
          i + 1,
          classes.names[classOf(classes, i)] ?? null,
          classes.labelled[i] >= 0 ? 'person' : isPredicted ? 'model' : null,
          classes.names[classes.predicted[i]] ?? null,
          isPredicted ? Math.round(classes.confidences[i] * 1000) / 1000 : null,
          FLAGS[classes.flags[i]],
          touchesEdge[i] === 1,
          measurements.xPx[i],
          measurements.yPx[i],
          measurements.areaPx[i],
        ];
        for (const { values, factor } of sources) row.push(values[i] * factor);
        yield row;
      }
    }
  }
  const leading = [
    'micrograph',
    'defect',
    'class',
    'class_from',
    'predicted_class',
    'confidence',
    'flag',
    'touches_edge',
    'x_px',
    'y_px',
    'area_px',
  ];
  return {
    name: 'Defects',
    headers: [...leading, ...columns.map(({ name, unit }) => header(name, unit))],
    rows: rows(),
  };
}

export async function micrographSheet(micrographs: ExportedMicrograph[]): Promise<Sheet> {
  const entries = [];
  for (const micrograph of micrographs) {
    const { areaPx } = (await micrograph.result()).measurements;
    entries.push({
      ...micrograph,
      totals: classTotals(micrograph.classes, areaPx),
      net: netPorosity(micrograph.summary, micrograph.classes, areaPx),
    });
  }
  const names = [...new Set(entries.flatMap(({ totals }) => totals.map(({ name }) => name)))].sort();
  const rows = entries.map(({ name, sha256, scale, summary, recipe, model, totals, net }): Value[] => [
    name,
    net,
    net === null ? null : 100 - net,
    summary.porosityPercent,
    ...(summary.porosityBand ?? [null, null]),
    scale && (summary.examinedPx * pixelAreaUm2(scale)) / 1e6,
    summary.examinedPx,
    net === null ? null : summary.defectCount,
    ...names.flatMap((className) => {
      const { count = 0, areaPx = 0 } = totals.find((total) => total.name === className) ?? {};
      return net === null ? [null, null] : [count, (100 * areaPx) / summary.examinedPx];
    }),
    scale?.umPerPx ?? null,
    scale?.origin ?? null,
    summary.threshold,
    recipe,
    model,
    sha256,
    summary.notes.join(' '),
  ]);
  const headers = [
    ...['micrograph', 'porosity_percent', 'relative_density_percent', 'porosity_with_artefacts_percent'],
    ...[
      'porosity_lower_threshold_percent',
      'porosity_higher_threshold_percent',
      'examined_mm2',
      'examined_px',
      'defects',
    ],
    ...names.flatMap((name) => [`${name || 'unclassified'}_count`, `${name || 'unclassified'}_area_percent`]),
    ...['um_per_px', 'scale_origin', 'threshold', 'recipe', 'model', 'sha256', 'notes'],
  ];
  return { name: 'Micrographs', headers, rows };
}
