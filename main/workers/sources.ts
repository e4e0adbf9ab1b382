// What a model can be trained on or applied to outside a project: folders of crops, and tables.
import { stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { packShapes, shapeAt, shapePieces, type Shapes } from '../../native/imaging/components';
import { cropShape, defectsAreBright, type Crop } from '../../native/imaging/crop';
import { measureShapes } from '../../native/imaging/measure-shapes';
import { emptyMeasurements, type Measurements } from '../../native/imaging/measures';
import { areaOf, type Runs } from '../../native/imaging/runs';
import { InputError } from '../../native/input-error';
import { unifyClasses } from '../../native/learning/classes';
import type { InputKind } from '../../native/learning/inputs';
import { shapeSubjects } from '../../native/learning/subjects';
import { joinWindows } from '../../native/learning/windows';
import { slices } from '../../native/parallel';
import { readFeatureTable, type Source } from '../formats/feature-table';
import { filesIn, IMAGE_NAME } from '../formats/folders';
import type { Report } from './tasks';
import { inThreads } from './threads';

const FILES_PER_PIECE = 32;
const FILES_PER_REPORT = 4000;

interface Crops extends Omit<Source, 'subjects'> {
  defects: Shapes;
  measurements: Measurements;
}

/** Crops in class folders, or loose. The folder that a crop lies in, below the root, is its class. */
export async function readCropFolder(root: string, report: Report, { measure = true } = {}): Promise<Crops> {
  const isFile = (await stat(root)).isFile();
  const paths = isFile ? [root] : await filesIn(root, IMAGE_NAME);
  if (paths.length === 0) throw new InputError(`“${root}” holds no images.`);
  const crops = new Map<string, Crop>();
  const failures: Source['failures'] = [];
  for (const { from, to } of slices(paths.length, FILES_PER_REPORT)) {
    const pieces = slices(to - from, FILES_PER_PIECE).map((piece) => paths.slice(from + piece.from, from + piece.to));
    (await inThreads('readCrops', pieces)).forEach((read, piece) =>
      read.crops.forEach((crop, i) => {
        if (typeof crop === 'string') failures.push({ file: pieces[piece][i], message: crop });
        else crops.set(pieces[piece][i], { ...crop, bright: shapeAt(read.bright, i) });
      }),
    );
    report({ done: to, total: paths.length, detail: 'Reading crops' });
  }

  const isBright = defectsAreBright([...crops.values()]);
  const rootLength = join(root, 'x').length - 1;
  const shapes: Runs[] = [];
  const ids: string[] = [];
  for (const path of paths) {
    const crop = crops.get(path);
    const shape = crop && cropShape(crop, isBright);
    if (shape === null) failures.push({ file: path, message: 'The crop is blank.' });
    if (!shape) continue;
    shapes.push(shape);
    ids.push(isFile ? basename(path) : path.slice(rootLength).replaceAll(sep, '/'));
  }
  const defects = packShapes(shapes);
  return {
    defects,
    measurements: measure ? await measureShapes(defects, 1, inThreads) : areasOnly(shapes),
    ids,
    classes: unifyClasses(ids.map((id) => id.split('/').at(-2) ?? '')),
    groups: groupsIn(ids),
    notes: isBright ? [] : ['The crops were read with dark as the defect.'],
    failures,
  };
}

/** A model of pixels needs no measure but the area, for its flag. */
function areasOnly(shapes: Runs[]): Measurements {
  return { ...emptyMeasurements(shapes.length), areaPx: Float64Array.from(shapes, areaOf) };
}

/** In `image_10_105` or `101_58`, what stands before the last number names the micrograph. */
function groupsIn(ids: string[]): string[] | null {
  const groups = ids.map((id) => /^(.+)[_\- ]\d+\.\w+$/.exec(id.slice(id.lastIndexOf('/') + 1))?.[1] ?? '');
  // Names such as `keyhole_1` give only the class again.
  const classesOf = new Map<string, Set<string>>();
  groups.forEach((group, i) =>
    classesOf.set(group, (classesOf.get(group) ?? new Set<string>()).add(ids[i].split('/').at(-2) ?? '')),
  );
  const repeatsClasses =
    [...classesOf.values()].every(({ size }) => size === 1) &&
    classesOf.size <= new Set(ids.map((id) => id.split('/').at(-2))).size;
  return groups.includes('') || classesOf.size < 2 || repeatsClasses ? null : groups;
}

interface SourceRequest {
  path: string;
  umPerPx: number | null;
  inputs: { kind: InputKind; inMicrometres: boolean };
  /** For a table: read only these columns. */
  columns?: string[];
}

export async function readSource({ path, umPerPx, inputs, columns }: SourceRequest, report: Report): Promise<Source> {
  if ((await stat(path)).isFile() && !IMAGE_NAME.test(path)) return readFeatureTable(path, columns);
  const crops = await readCropFolder(path, report, { measure: inputs.kind !== 'pixels-pca' });
  const subjects = shapeSubjects(crops.measurements, umPerPx);
  if (inputs.kind !== 'pixels-pca') return { ...crops, subjects };
  const pixel = umPerPx !== null && inputs.inMicrometres ? { umPerPx, aspect: 1 } : null;
  const windows = await inThreads(
    'windowsOf',
    shapePieces(crops.defects).map((shapes) => ({ shapes, pixel })),
  );
  return { ...crops, subjects: { ...subjects, windows: joinWindows(windows) } };
}
