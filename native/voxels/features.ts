import { fromColumns, type Matrix } from '../learning/matrix';
import { clamp } from '../statistics/summary';
import { CHANNELS, SENSORS } from './points';
import type { Voxels } from './voxeliser';

export const SETTINGS = ['powerW', 'pointDistanceUm', 'hatchUm', 'exposureUs'] as const;
export type Settings = Record<(typeof SETTINGS)[number], number>;

export interface PartSettings {
  hatch: Settings;
  border: Settings | null;
}

const named = (statistic: string): string[] => SENSORS.map((sensor) => `${sensor}_${statistic}`);
const SETTING_NAMES = ['power_w', 'point_distance_um', 'hatch_um', 'exposure_us'];
const GEOMETRY = ['points_per_mm3', 'neighbour_points_per_mm3', 'below_points_per_mm3'];
const SIGNALS = ['mean', 'spread', 'range', 'neighbour_mean', 'neighbour_spread', 'below_mean', 'below_spread'].flatMap(
  named,
);

/** Positions are never among them. `build` is known only for builds that were trained on, so no stored model has it. */
export const FEATURE_SETS = {
  sensors: named('mean'),
  'sensors-and-settings': [...named('mean'), ...SETTING_NAMES],
  rich: [...SIGNALS, ...GEOMETRY, ...SETTING_NAMES],
  'no-signal': [...GEOMETRY, ...SETTING_NAMES, 'build'],
  'rich-and-build': [...SIGNALS, ...GEOMETRY, ...SETTING_NAMES, 'build'],
};
export type FeatureSet = keyof typeof FEATURE_SETS;
export type FeatureColumns = Record<string, Float32Array>;

const UNITS: Record<string, string> = { w: '(W)', um: '(µm)', us: '(µs)', mm3: 'mm³' };

/** `laser_view_mean` as “LaserVIEW mean”, and `power_w` as “Power (W)”. */
export function featureTitle(name: string): string {
  const words = name.replace('laser_view', 'LaserVIEW').split('_');
  return words
    .map((word) => UNITS[word] ?? word)
    .join(' ')
    .replace(/^./, (letter) => letter.toUpperCase());
}

/** Every feature of one part's voxels but `build`. Where a voxel has no neighbour, its own value stands in. */
export function voxelFeatures(voxels: Voxels, { hatch, border }: PartSettings): FeatureColumns {
  const { centresMm, sizeMm, points, means, deviations, ranges, centredOn } = voxels;
  const column = (of: (voxel: number) => number): Float32Array =>
    new Float32Array(points.length).map((_, voxel) => of(voxel));
  const cell = (voxel: number, axis: number): number =>
    Math.round((centresMm[3 * voxel + axis] - centresMm[3 * Math.max(0, firstOfGrid) + axis]) / sizeMm);
  const firstOfGrid = centredOn.indexOf(-1);
  const [ROW, SLAB] = [65_536, 65_536 ** 2];
  const keys = Float64Array.from(points, (_, voxel) => cell(voxel, 2) * SLAB + cell(voxel, 1) * ROW + cell(voxel, 0));
  const places = new Map<number, number>();
  keys.forEach((key, voxel) => centredOn[voxel] < 0 && places.set(key, voxel));
  const at = (step: number): Int32Array =>
    new Int32Array(points.length).map((_, voxel) => places.get(keys[voxel] + step) ?? -1);
  const [beside, below] = [[-1, 1, -ROW, ROW].map(at), [at(-SLAB)]];
  const around = (sides: Int32Array[], values: Float32Array, emptyIsZero = false): Float32Array =>
    column((voxel) => {
      let [total, found] = [0, 0];
      for (const side of sides) {
        if (side[voxel] < 0) continue;
        total += values[side[voxel]];
        found++;
      }
      return emptyIsZero ? total / sides.length : found > 0 ? total / found : values[voxel];
    });

  const density = column((voxel) => points[voxel] / sizeMm ** 3);
  const features: FeatureColumns = {
    points_per_mm3: density,
    neighbour_points_per_mm3: around(beside, density, true),
    below_points_per_mm3: around(below, density, true),
  };
  SENSORS.forEach((sensor, channel) => {
    const [mean, spread, range] = [means, deviations, ranges].map((values) =>
      column((voxel) => values[CHANNELS * voxel + channel]),
    );
    const statistics = {
      mean,
      spread,
      range,
      neighbour_mean: around(beside, mean),
      neighbour_spread: around(beside, spread),
      below_mean: around(below, mean),
      below_spread: around(below, spread),
    };
    for (const [statistic, values] of Object.entries(statistics)) features[`${sensor}_${statistic}`] = values;
  });
  // Border exposures are known by their duration, so a voxel's mean duration gives their share.
  const gap = border ? border.exposureUs - hatch.exposureUs : 0;
  const borderShare = column((voxel) =>
    gap === 0 || means[CHANNELS * voxel + SENSORS.length] === 0
      ? 0
      : clamp((means[CHANNELS * voxel + SENSORS.length] - hatch.exposureUs) / gap, 0, 1),
  );
  SETTINGS.forEach(
    (setting, i) =>
      (features[SETTING_NAMES[i]] = borderShare.map(
        (share) => hatch[setting] + share * ((border ?? hatch)[setting] - hatch[setting]),
      )),
  );
  return features;
}

export function featureMatrix(columns: FeatureColumns, set: FeatureSet): Matrix {
  return fromColumns(FEATURE_SETS[set].map((name) => columns[name]));
}
