// What a model is given of a defect. Every kind of input is a formula over named columns, so that one model serves
// defects in a project, crops and rows of a table alike.
import { PAPER_UM_PER_PX } from '../imaging/defect-window';
import { MEASURE_NAMES, MEASURES, type MeasureName } from '../imaging/measures';
import { InputError } from '../input-error';
import { fromColumns, newMatrix, type Matrix } from './matrix';
import type { Subjects } from './subjects';

export const INPUT_KINDS = ['shape', 'five-features', 'pixels-pca', 'starter', 'columns'] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

export interface Inputs {
  kind: InputKind;
  /** Whether sizes are in µm. A model fitted without a scale works in pixels. */
  inMicrometres: boolean;
  names: string[];
}

/** The five features' columns in the paper's labelled table. */
export const FIVE_FEATURE_COLUMNS = {
  solidity: 'solidity',
  contourArea: 'area_um2',
  contourPerimeter: 'perimeter_um',
  convexityDensity: 'convexity_defects_per_100um2',
  convexityDepth: 'mean_convexity_defect_um',
} satisfies Partial<Record<MeasureName, string>>;

/** One defect's measures in µm, or in pixels for a model without a scale. `pixel` is a pixel's width in that unit. */
type Row = Record<MeasureName | 'pixel', number>;
type Formulas = Record<string, (row: Row) => number>;

const { log, log1p } = Math;

/** Logarithms and ratios, which a network separates far better than raw sizes. */
const SHAPE: Formulas = {
  'Equivalent diameter': (m) => log(m.diameter),
  'Largest Feret diameter': (m) => log(m.feretMax),
  'Smallest Feret diameter': (m) => log(m.feretMin),
  Thickness: (m) => log(m.thickness),
  'Mean thickness': (m) => log(m.ridgeThickness),
  'Aspect ratio': (m) => log(m.aspectRatio),
  'Feret ratio': (m) => log(m.feretMax / m.feretMin),
  Circularity: (m) => m.circularity,
  Solidity: (m) => m.solidity,
  Holes: (m) => log1p(m.holes),
  'Share not in holes': (m) => m.area / m.filledArea,
  'Perimeter for its size': (m) => log((m.contourPerimeter + 3 * m.pixel) / m.sqrtArea),
  'Perimeter for its length': (m) => (m.contourPerimeter + 3 * m.pixel) / m.feretMax,
  'Deepest dent': (m) => log1p(m.deepestDent),
  'Second deepest dent': (m) => log1p(m.secondDent),
  'Mean dent depth': (m) => log1p(m.convexityDepth),
  'Deepest dent for its size': (m) => m.deepestDent / m.sqrtArea,
  'Second dent for its size': (m) => m.secondDent / m.sqrtArea,
  'Depth for its size': (m) => log((m.meanDepth + 1e-3) / m.sqrtArea),
  'Ridge length for its size': (m) => log((m.ridgeLength + 1e-3) / m.sqrtArea),
  'Unevenness of thickness': (m) => m.thicknessSpread / m.ridgeThickness,
  'Bulge over mean thickness': (m) => log(m.thickness / m.ridgeThickness),
  'Thickness for its size': (m) => log(m.thickness / m.sqrtArea),
  Slenderness: (m) => log(m.feretMax / m.thickness),
  Spread: (m) => log(m.spread),
  'Three-corneredness': (m) => log(m.triangularity + 1e-6),
  Lopsidedness: (m) => log(m.lopsidedness + 1e-7),
};

const FIVE_FEATURES: Formulas = Object.fromEntries(
  (Object.keys(FIVE_FEATURE_COLUMNS) as MeasureName[]).map((name) => [MEASURES[name].label, (m: Row) => m[name]]),
);

const STARTER: Formulas = {
  // A contour lies half a pixel inside the shape. This is its area had the pixels been those of the training images.
  Size: (m) =>
    2 * Math.sqrt(Math.max(0, m.filledArea - ((m.filledArea - m.contourArea) * PAPER_UM_PER_PX) / m.pixel) / Math.PI),
  Solidity: (m) => m.solidity,
  'Contour circularity': (m) => (m.contourPerimeter > 0 ? (4 * Math.PI * m.contourArea) / m.contourPerimeter ** 2 : 1),
};

const FORMULAS = { shape: SHAPE, 'five-features': FIVE_FEATURES, starter: STARTER };

/** The inputs of a new model. The measures of a table are its own columns, unless it is asked for the paper's five. */
export function chooseInputs(kind: InputKind, subjects: Subjects): Inputs {
  if (!subjects.areShapes && kind === 'pixels-pca')
    throw new InputError('A table has no pixels. Choose other inputs, or give crops.');
  if (!subjects.areShapes && kind === 'shape')
    return { kind: 'columns', inMicrometres: false, names: Object.keys(subjects.columns) };
  const inMicrometres = !subjects.umPerPx?.some(Number.isNaN);
  return { kind, inMicrometres, names: kind === 'pixels-pca' || kind === 'columns' ? [] : Object.keys(FORMULAS[kind]) };
}

export function namesMatch({ kind, names }: Inputs): boolean {
  return kind === 'pixels-pca' || kind === 'columns' || names.join() === Object.keys(FORMULAS[kind]).join();
}

/** A table's columns can be measured from shapes where they are the paper's five, which are in µm. */
export function needsScale({ kind, inMicrometres, names }: Inputs): boolean {
  return inMicrometres || (kind === 'columns' && names.some((name) => name !== FIVE_FEATURE_COLUMNS.solidity));
}

export function suitsShapes({ kind, names }: Inputs): boolean {
  return kind !== 'columns' || names.every((name) => Object.values(FIVE_FEATURE_COLUMNS).includes(name));
}

export function checkScale(inputs: Inputs, { areShapes, umPerPx }: Subjects): void {
  if (!areShapes || !needsScale(inputs) || !umPerPx?.some(Number.isNaN)) return;
  throw new InputError(
    'This model classifies by size in micrometres, and the defects have no scale. Give their pixel size, with --um-per-px for crops.',
  );
}

/** The features of any inputs but pixels. */
export function featuresOf(inputs: Inputs, subjects: Subjects): Matrix {
  if (inputs.kind === 'columns' && !subjects.areShapes)
    return fromColumns(inputs.names.map((name) => column(subjects, name)));
  if (!suitsShapes(inputs))
    throw new InputError(
      `This model was trained on a table’s own columns (${inputs.names.join(', ')}). Give it such a table.`,
    );
  if (!subjects.areShapes && inputs.kind !== 'starter' && !(inputs.kind === 'five-features' && inputs.inMicrometres)) {
    throw new InputError('This model needs the shapes of the defects, which a table does not have. Give it crops.');
  }
  checkScale(inputs, subjects);
  const byColumn = new Map(
    Object.values(FIVE_FEATURE_COLUMNS).map((name, i) => [name, Object.values(FIVE_FEATURES)[i]]),
  );
  const formulas =
    inputs.kind === 'columns' || inputs.kind === 'pixels-pca'
      ? inputs.names.flatMap((name) => byColumn.get(name) ?? [])
      : Object.values(FORMULAS[inputs.kind]);
  const readRow = subjects.areShapes ? shapeRows(subjects, needsScale(inputs)) : tableRows(subjects, inputs.kind);
  const features = newMatrix(subjects.count, formulas.length);
  for (let i = 0; i < subjects.count; i++) {
    const row = readRow(i);
    for (let f = 0; f < formulas.length; f++) features.data[i * formulas.length + f] = formulas[f](row);
  }
  return features;
}

function column({ columns }: Subjects, name: string): Float64Array {
  const values = Object.hasOwn(columns, name) && columns[name];
  if (!values)
    throw new InputError(
      `The model needs a column “${name}”, which is missing. The columns of numbers are: ${Object.keys(columns).join(', ') || 'none'}.`,
    );
  return values;
}

interface Cursor {
  columns: Float64Array[];
  index: number;
  pixel: number;
}

/** A row's fields read straight from the columns, so that a formula pays only for what it uses. */
const ROW_FIELDS = {};
MEASURE_NAMES.forEach((name, place) => {
  const { dimension } = MEASURES[name];
  Object.defineProperty(ROW_FIELDS, name, {
    get(this: Cursor): number {
      const { columns, index, pixel } = this;
      const value = columns[place][index];
      if (dimension < 0) return value / (pixel * pixel);
      return dimension === 0 ? value : dimension === 1 ? value * pixel : value * pixel * pixel;
    },
  });
});

function shapeRows(subjects: Subjects, inMicrometres: boolean): (index: number) => Row {
  const columns = MEASURE_NAMES.map((name) => column(subjects, name));
  const row = Object.assign(Object.create(ROW_FIELDS) as Row, { columns, index: 0, pixel: 1 });
  return (index) => {
    row.index = index;
    if (inMicrometres) row.pixel = subjects.umPerPx?.[index] ?? NaN;
    return row;
  };
}

function tableRows(subjects: Subjects, kind: InputKind): (index: number) => Row {
  const needed = Object.entries(FIVE_FEATURE_COLUMNS).slice(0, kind === 'starter' ? 3 : undefined);
  const columns = needed.map(([measure, name]) => ({
    measure: measure as MeasureName,
    values: column(subjects, name),
  }));
  const row = { pixel: PAPER_UM_PER_PX } as Row;
  return (index) => {
    for (const { measure, values } of columns) row[measure] = values[index];
    row.filledArea = row.contourArea;
    return row;
  };
}
