import { groupBy } from '../../../native/group-by';
import type { DefectKey } from '../../../native/learning/defect-rows';
import { shapeAt } from '../../../native/imaging/components';
import { MEASURE_NAMES, type MeasureName } from '../../../native/imaging/measures';
import type { Runs } from '../../../native/imaging/runs';
import { FLAGS } from '../../../native/learning/predictions';
import { cropPackPath, cropWindow, readCrops, type CropWindow } from '../../formats/crop-pack';
import type { Project } from '../../store/project';
import type { AnalysisRow } from '../../store/tables';
import type { Core } from '../core';
import { entryOf, resultOf } from '../micrographs/catalogue';
import { opinionsOn } from './label-index';
import { liveOf } from './live';

/** What a defect looks like. It says nothing of any class, so a blind audit can show it. */
export interface DefectPicture extends DefectKey {
  micrographId: number;
  /** Its micrograph, or its file for an imported crop. */
  source: string;
  umPerPx: number | null;
  shape: Runs;
  window: CropWindow;
  /** Null for an imported crop, which has no image round it. */
  grey: Uint8Array | null;
  measures: Record<MeasureName, number>;
  touchesEdge: boolean;
}

/** What people and models say of a defect. */
interface DefectVerdict {
  label: { class: string; person: string; at: string } | null;
  suggestion: { class: string; confidence: number; byStarter: boolean; flag: string | null } | null;
}

const rebuilding = (): Map<string, Promise<void>> => new Map();

async function greysOf(
  core: Core,
  project: Project,
  analysis: AnalysisRow,
  defects: number[],
): Promise<Uint8Array[] | null> {
  const { file } = project.get('micrographs', analysis.micrographId);
  if (file === null) return null;
  const path = cropPackPath(project.dir, analysis.file);
  const crops = await readCrops(path, defects);
  if (crops) return crops;
  const pending = project.memo(rebuilding);
  if (!pending.has(path))
    pending.set(
      path,
      core.pool
        .run('rebuildCrops', { projectDir: project.dir, file, resultFile: analysis.file })
        .finally(() => pending.delete(path)),
    );
  await pending.get(path);
  return readCrops(path, defects);
}

export async function picturesOf(core: Core, project: Project, keys: DefectKey[]): Promise<DefectPicture[]> {
  const pictures = new Map<DefectKey, DefectPicture>();
  const load = async ([analysisId, own]: [number, DefectKey[]]): Promise<void> => {
    const analysis = project.get('analyses', analysisId);
    const [result, greys] = await Promise.all([
      resultOf(project, analysis),
      greysOf(
        core,
        project,
        analysis,
        own.map(({ index }) => index),
      ),
    ]);
    own.forEach((key, i) => {
      const shape = shapeAt(result.defects, key.index);
      pictures.set(key, {
        analysisId,
        index: key.index,
        micrographId: analysis.micrographId,
        source:
          result.crops?.ids[key.index].split('/').at(-1) ?? project.get('micrographs', analysis.micrographId).name,
        umPerPx: analysis.scale?.umPerPx ?? null,
        shape,
        window: cropWindow(shape),
        grey: greys?.[i] ?? null,
        measures: Object.fromEntries(
          MEASURE_NAMES.map((name) => [name, result.measurements[name][key.index]]),
        ) as DefectPicture['measures'],
        touchesEdge: result.touchesEdge[key.index] === 1,
      });
    });
  };
  await Promise.all([...groupBy(keys, ({ analysisId }) => analysisId)].map(load));
  return keys.flatMap((key) => pictures.get(key) ?? []);
}

export function verdictOf(project: Project, key: DefectKey): DefectVerdict {
  const { analysis, classes, model } = entryOf(project, project.get('analyses', key.analysisId).micrographId);
  const label = opinionsOn(project, 'analysis', key.analysisId).current(key.index);
  const isPredicted = analysis.id === key.analysisId && classes.predicted[key.index] >= 0;
  const predicted = isPredicted
    ? { class: classes.names[classes.predicted[key.index]], confidence: classes.confidences[key.index] }
    : null;
  const suggestion = liveOf(project).suggestionFor(key) ?? predicted;
  const isModels = suggestion?.class === predicted?.class;
  return {
    label: label?.class ? { class: label.class, person: label.person, at: label.at } : null,
    suggestion: suggestion && {
      ...suggestion,
      byStarter: isModels && model?.origin === 'starter',
      flag: isModels ? FLAGS[classes.flags[key.index]] : null,
    },
  };
}
