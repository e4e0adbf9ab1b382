// Labelled examples from any source, as training takes them.
import { packShapes, shapeAt } from '../../native/imaging/components';
import type { PixelSize } from '../../native/imaging/image';
import { neverTrains } from '../../native/learning/classes';
import type { DefectKey } from '../../native/learning/defect-rows';
import type { InputKind } from '../../native/learning/inputs';
import { joinSubjects, pickSubjects, shapeSubjects } from '../../native/learning/subjects';
import type { Subjects } from '../../native/learning/subjects';
import { indexClasses, type Labelled } from '../../native/learning/model';
import { windowsOf } from '../../native/learning/windows';
import { range } from '../../native/statistics/summary';
import { plural } from '../../native/wording';
import type { AnalysisResult } from '../formats/analysis-result';
import type { Source } from '../formats/feature-table';
import { readResult } from '../formats/stored-files';
import { readSource } from './sources';
import type { Report } from './tasks';

export interface AnalysisRef {
  id: number;
  file: string;
  pixel: PixelSize | null;
}

export interface LabelledAnalysis extends AnalysisRef {
  /** Its specimen, or else its micrograph. */
  group: string;
  defects: number[];
  classes: string[];
}

export type TrainingSource =
  | { kind: 'path'; path: string; umPerPx: number | null }
  | { kind: 'labels'; projectDir: string; analyses: LabelledAnalysis[] }
  | { kind: 'stored-table'; projectDir: string; file: string };

export interface Training extends Pick<Source, 'groups' | 'notes' | 'failures'> {
  labelled: Labelled;
  /** For labels in a project, the defect of each row. */
  keys: DefectKey[] | null;
}

export async function readTraining(from: TrainingSource, kind: InputKind, report: Report): Promise<Training> {
  if (from.kind === 'stored-table') return trainingFrom(await readResult<Source>(from.projectDir, from.file), null);
  if (from.kind === 'path')
    return trainingFrom(await readSource({ ...from, inputs: { kind, inMicrometres: true } }, report), null);
  const analyses = from.analyses.filter(({ defects }) => defects.length > 0);
  const inMicrometres = analyses.every(({ pixel }) => pixel);
  const parts: Subjects[] = [];
  const groups: string[] = [];
  for (const { file, pixel, defects, group } of analyses) {
    const result = await readResult<AnalysisResult>(from.projectDir, file);
    const windows =
      kind === 'pixels-pca'
        ? windowsOf({
            shapes: packShapes(defects.map((defect) => shapeAt(result.defects, defect))),
            pixel: inMicrometres ? pixel : null,
          })
        : undefined;
    parts.push({ ...pickSubjects(shapeSubjects(result.measurements, pixel?.umPerPx ?? null), defects), windows });
    for (const defect of defects) groups.push(`${group} ${result.crops?.groups?.[defect] ?? ''}`);
  }
  const source = {
    subjects: joinSubjects(parts),
    classes: analyses.flatMap(({ classes }) => classes),
    groups,
    notes: [],
    failures: [],
  };
  return trainingFrom(
    source,
    analyses.flatMap(({ id, defects }) => defects.map((index) => ({ analysisId: id, index }))),
  );
}

export function trainingFrom(
  { subjects, classes, groups, notes, failures }: Omit<Source, 'ids'>,
  keys: DefectKey[] | null,
): Training {
  const unusable = new Set([...new Set(classes)].filter(neverTrains));
  if (unusable.size === 0) return { labelled: { subjects, ...indexClasses(classes) }, groups, keys, notes, failures };
  const rows = range(classes.length).filter((row) => !unusable.has(classes[row]));
  const pick = <Item>(items: Item[]): Item[] => rows.map((row) => items[row]);
  return {
    labelled: { subjects: pickSubjects(subjects, rows), ...indexClasses(pick(classes)) },
    groups: groups && pick(groups),
    keys: keys && pick(keys),
    notes: [...notes, `Left out ${plural(classes.length - rows.length, 'defect')} marked unsure or without a class.`],
    failures,
  };
}
