import { concatenate } from '../parallel';
import type { PixelSize } from './image';

interface MeasureInfo {
  label: string;
  /** The power of length in its unit: stored in pixels, and shown in µm where there is a scale. */
  dimension: 0 | 1 | 2 | -2;
  /** The unit of a measure that does not change with the scale. */
  unit?: string;
  help: string;
}

/** What is measured of every defect. Tables, exports, help and models all take their columns from here. */
export const MEASURES = {
  area: { label: 'Area', dimension: 2, help: 'The count of pixels, without any holes. Porosity is the sum of these.' },
  filledArea: {
    label: 'Filled area',
    dimension: 2,
    help: 'The area with its holes, such as powder grains, filled in.',
  },
  diameter: { label: 'Equivalent diameter', dimension: 1, help: 'Of the circle with the same area.' },
  sqrtArea: { label: '√area', dimension: 1, help: 'The square root of the filled area: Murakami’s size of a defect.' },
  feretMax: {
    label: 'Largest Feret diameter',
    dimension: 1,
    help: 'The widest reading of a caliper round the pixels.',
  },
  feretMin: {
    label: 'Smallest Feret diameter',
    dimension: 1,
    help: 'The narrowest reading of a caliper round the pixels.',
  },
  thickness: { label: 'Thickness', dimension: 1, help: 'The diameter of the largest circle that fits inside.' },
  aspectRatio: {
    label: 'Aspect ratio',
    dimension: 0,
    help: 'Major over minor axis of the ellipse with the same second moments.',
  },
  circularity: {
    label: 'Circularity',
    dimension: 0,
    help: '4π · filled area / perimeter², with Crofton’s perimeter, capped at 1. A disc scores 1.',
  },
  orientation: {
    label: 'Orientation',
    dimension: 0,
    unit: '°',
    help: 'Of the major axis, counter-clockwise from horizontal: 0 to 180°.',
  },
  holes: { label: 'Holes', dimension: 0, help: 'The count of islands of metal inside, such as unmelted powder.' },
  solidity: {
    label: 'Solidity',
    dimension: 0,
    help: 'Contour area over the area of its convex hull. One of the paper’s five features.',
  },
  contourArea: {
    label: 'Contour area',
    dimension: 2,
    help: 'OpenCV’s area inside the outer contour. It joins pixel centres, so it is smaller than the area. One of the paper’s five.',
  },
  contourPerimeter: {
    label: 'Contour perimeter',
    dimension: 1,
    help: 'OpenCV’s length of the outer contour. One of the paper’s five.',
  },
  convexityDensity: {
    label: 'Convexity-defect density',
    dimension: -2,
    help: '100 × the count of dents in the contour / contour area. One of the paper’s five.',
  },
  convexityDepth: {
    label: 'Mean convexity-defect depth',
    dimension: 1,
    help: 'The mean depth of the dents in the contour. One of the paper’s five.',
  },
  deepestDent: { label: 'Deepest dent', dimension: 1, help: 'The depth of the deepest convexity defect.' },
  secondDent: {
    label: 'Second deepest dent',
    dimension: 1,
    help: 'The depth of the second deepest convexity defect. A neck has two.',
  },
  meanDepth: { label: 'Mean depth', dimension: 1, help: 'The mean distance from a pixel to the outside.' },
  ridgeLength: {
    label: 'Ridge length',
    dimension: 1,
    help: 'The count of pixels along the middle of the shape and its branches.',
  },
  ridgeThickness: { label: 'Mean thickness', dimension: 1, help: 'The mean thickness along the ridge.' },
  thicknessSpread: {
    label: 'Thickness spread',
    dimension: 1,
    help: 'The standard deviation of the thickness along the ridge.',
  },
  spread: { label: 'Spread', dimension: 0, help: 'Hu’s first moment invariant. A disc has the least, 0.159.' },
  triangularity: { label: 'Three-corneredness', dimension: 0, help: 'Hu’s third moment invariant.' },
  lopsidedness: {
    label: 'Lopsidedness',
    dimension: 0,
    help: 'Hu’s fourth moment invariant. It is large for a pore with a tail.',
  },
} satisfies Record<string, MeasureInfo>;

export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];

/** One column a measure, in units of a pixel's width, plus each defect's centroid and its count of pixels. */
export type Measurements = Record<MeasureName | 'xPx' | 'yPx' | 'areaPx', Float64Array>;
export const MEASUREMENT_COLUMNS = ['xPx', 'yPx', 'areaPx', ...MEASURE_NAMES] as const;

export function emptyMeasurements(count: number): Measurements {
  return Object.fromEntries(MEASUREMENT_COLUMNS.map((name) => [name, new Float64Array(count)])) as Measurements;
}

export function joinMeasurements(parts: Measurements[]): Measurements {
  return Object.fromEntries(
    MEASUREMENT_COLUMNS.map((name) => [
      name,
      concatenate(
        Float64Array,
        parts.map((part) => part[name]),
      ),
    ]),
  ) as Measurements;
}

/** A measure in µm where there is a scale, and otherwise in pixels. */
export function scaled(measurements: Measurements, name: MeasureName, pixel: PixelSize | null): Float64Array {
  const factor = (pixel?.umPerPx ?? 1) ** MEASURES[name].dimension;
  return factor === 1 ? measurements[name] : measurements[name].map((value) => value * factor);
}

export function unitOf(name: MeasureName, hasScale: boolean): string {
  const { dimension, unit = '' }: MeasureInfo = MEASURES[name];
  const length = hasScale ? 'µm' : 'px';
  return { 0: unit, 1: length, 2: `${length}²`, [-2]: `1/${length}²` }[dimension];
}
