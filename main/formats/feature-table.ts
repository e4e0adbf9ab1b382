import { InputError } from '../../native/input-error';
import { unifyClasses } from '../../native/learning/classes';
import { FIVE_FEATURE_COLUMNS } from '../../native/learning/inputs';
import type { Subjects } from '../../native/learning/subjects';
import { readTable, textOf, type Table } from './table';
import { findColumn, headerKey } from './table-headers';
import { cellError, isBlank, isNumberColumn, numberColumn } from './table-numbers';

/** Crops or table rows, with whatever the source says of each. */
export interface Source {
  subjects: Subjects;
  ids: string[];
  /** Empty where a row has no class. */
  classes: string[];
  /** The specimen or micrograph of each, where known. */
  groups: string[] | null;
  notes: string[];
  failures: { file: string; message: string }[];
}

const CLASS_COLUMNS = ['class', 'defect_type', 'defect_class', 'label', 'type'];
const GROUP_COLUMNS = ['specimen', 'micrograph', 'sample', 'part'];

/** A table of numeric features. With `wanted`, only those columns are read, under those names. */
export async function readFeatureTable(path: string, wanted?: string[]): Promise<Source> {
  const table = await readTable(path);
  if (table.rows.length === 0) throw new InputError(`${table.name} has a header but no rows.`);
  const [idColumn, classColumn, groupColumn] = [['id'], CLASS_COLUMNS, GROUP_COLUMNS].map((names) =>
    findColumn(table, ...names),
  );
  const texts = (column: number): string[] => table.rows.map((row) => textOf(row[column]));
  const notes: string[] = [];
  const columns: Record<string, Float64Array> = {};

  if (wanted) {
    for (const name of wanted.filter((name) => findColumn(table, name) >= 0))
      columns[name] = completeColumn(table, findColumn(table, name));
  } else {
    table.headers.forEach((header, column) => {
      if (
        [idColumn, classColumn, groupColumn].includes(column) ||
        header === '' ||
        /^unnamed\d*$/.test(headerKey(header))
      )
        return;
      if (table.rows.every((row) => isBlank(row[column])))
        return void notes.push(`The column “${header}” is empty and was left out.`);
      if (!isNumberColumn(table, column)) return void notes.push(`The column “${header}” holds text and was left out.`);
      const values = completeColumn(table, column);
      if (values.every((value) => value === values[0]))
        return void notes.push(`The column “${header}” never changes and was left out.`);
      const name =
        Object.values(FIVE_FEATURE_COLUMNS).find((known) => headerKey(known) === headerKey(header)) ?? header;
      if (Object.hasOwn(columns, name))
        throw new InputError(`${table.name} has two columns called “${header}”. Rename one.`);
      columns[name] = values;
    });
    if (classColumn < 0)
      throw new InputError(`${table.name} has no “class” column. Its columns are: ${table.headers.join(', ')}.`);
    if (Object.keys(columns).length === 0)
      throw new InputError(
        `${table.name} has no column of numbers that vary. ${notes.join(' ')} Add measures to learn from.`,
      );
  }
  return {
    subjects: { count: table.rows.length, columns, areShapes: false, umPerPx: null },
    ids: idColumn >= 0 ? texts(idColumn) : table.rows.map((_, row) => String(row + 1)),
    classes: unifyClasses(texts(classColumn)),
    groups: groupColumn >= 0 ? texts(groupColumn) : null,
    notes,
    failures: [],
  };
}

function completeColumn(table: Table, column: number): Float64Array {
  const values = numberColumn(table, column);
  const missing = values.findIndex((value) => !Number.isFinite(Math.fround(value)));
  if (missing >= 0)
    throw cellError(table, missing, column, 'there is no usable number. Fill it in, or remove the row.');
  return values;
}
