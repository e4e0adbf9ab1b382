import { type Measurements, MEASUREMENT_COLUMNS } from '../imaging/measures';
import { concatenate } from '../parallel';
import { sum } from '../statistics/summary';
import { joinWindows, pickWindows, type Windows } from './windows';

/** Defects, or rows of a table, to learn from or to classify. */
export interface Subjects {
  count: number;
  /** A table's columns by their names, or measures in pixels by theirs. */
  columns: Partial<Record<string, Float64Array>>;
  /** Whether `columns` are our measures of shapes. */
  areShapes: boolean;
  /** For shapes, each one's scale. NaN where it has none. */
  umPerPx: Float64Array | null;
  /** Only where a model of pixels needs them. */
  windows?: Windows;
}

export function shapeSubjects(measurements: Measurements, umPerPx: Float64Array | number | null): Subjects {
  const count = measurements.area.length;
  return {
    count,
    columns: measurements,
    areShapes: true,
    umPerPx: umPerPx instanceof Float64Array ? umPerPx : new Float64Array(count).fill(umPerPx ?? NaN),
  };
}

/** One list of the defects of several micrographs. */
export function joinSubjects(parts: Subjects[]): Subjects {
  const join = (pick: (part: Subjects) => Float64Array | null | undefined): Float64Array =>
    concatenate(
      Float64Array,
      parts.flatMap((part) => pick(part) ?? []),
    );
  const windows = parts.flatMap((part) => part.windows ?? []);
  return {
    count: sum(parts.map(({ count }) => count)),
    columns: Object.fromEntries(MEASUREMENT_COLUMNS.map((name) => [name, join(({ columns }) => columns[name])])),
    areShapes: true,
    umPerPx: join(({ umPerPx }) => umPerPx),
    windows: windows.length > 0 ? joinWindows(windows) : undefined,
  };
}

export function pickSubjects(subjects: Subjects, rows: number[]): Subjects {
  const pick = (values: Float64Array): Float64Array => {
    const picked = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) picked[i] = values[rows[i]];
    return picked;
  };
  const columns = Object.fromEntries(
    Object.entries(subjects.columns).map(([name, values]) => [name, values && pick(values)]),
  );
  return {
    count: rows.length,
    columns,
    areShapes: subjects.areShapes,
    umPerPx: subjects.umPerPx && pick(subjects.umPerPx),
    windows: subjects.windows && pickWindows(subjects.windows, rows),
  };
}
