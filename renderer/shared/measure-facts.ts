import { MEASURES, unitOf, type MeasureName } from '../../native/imaging/measures';
import { figure } from '../../native/wording';
import type { Fact } from './pieces';

export const MAIN_MEASURES: MeasureName[] = [
  'diameter',
  'area',
  'sqrtArea',
  'feretMax',
  'feretMin',
  'thickness',
  'aspectRatio',
  'circularity',
  'solidity',
  'orientation',
  'holes',
];

/** One defect's measures with their units and help. `valueOf` gives them in pixels. */
export function measureFacts(
  names: MeasureName[],
  valueOf: (name: MeasureName) => number,
  umPerPx: number | null,
): Fact[] {
  return names.map((name) => {
    const { label, dimension, help } = MEASURES[name];
    const unit = unitOf(name, umPerPx !== null);
    return [
      label,
      `${figure(valueOf(name) * (umPerPx ?? 1) ** dimension, name === 'holes' ? 1 : 3)}${unit === '°' ? '' : ' '}${unit}`,
      help,
    ];
  });
}
