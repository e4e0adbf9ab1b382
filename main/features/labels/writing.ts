import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { shapeAt } from '../../../native/imaging/components';
import type { DefectKey } from '../../../native/learning/defect-rows';
import { groupBy } from '../../../native/group-by';
import { InputError } from '../../../native/input-error';
import { slices } from '../../../native/parallel';
import { plural } from '../../../native/wording';
import type { Project, Writer } from '../../store/project';
import type { LabelRow } from '../../store/tables';
import { projectClasses, resultOf } from '../micrographs/catalogue';
import { labelChanged } from './label-index';
import { linkLabels } from './links';

/** Many labels are written in short batches, so that a single one never waits long behind them. */
const LABELS_PER_CHANGE = 500;

interface NewLabel extends DefectKey {
  class: string | null;
  suggestion?: string | null;
}

export function addLabel(writer: Writer, label: Pick<LabelRow, 'class' | 'queue'> & Partial<LabelRow>): LabelRow {
  const blank = {
    micrographId: null,
    analysisId: null,
    scanId: null,
    defect: null,
    place: null,
    suggestion: null,
    undone: false,
  };
  return writer.add('labels', { uid: randomUUID(), person: writer.person, at: writer.at, ...blank, ...label });
}

export function checkClass(project: Project, name: string | null): void {
  if (name !== null && !projectClasses(project).some((style) => style.name === name))
    throw new InputError(`The project has no class “${name}”. Add it first.`);
}

/** Stores labels, each with the pixels that it is for. They are on the disk when this returns their ids. */
export async function storeLabels(project: Project, labels: NewLabel[], queue: string): Promise<number[]> {
  for (const name of new Set(labels.map((label) => label.class))) checkClass(project, name);
  const ids: number[] = [];
  for (const [analysisId, own] of groupBy(labels, (label) => label.analysisId)) {
    const analysis = project.get('analyses', analysisId);
    if (own.some(({ index }) => index >= analysis.areasPx.length)) throw new InputError('There is no such defect.');
    const { defects } = await resultOf(project, analysis);
    for (const { from, to } of slices(own.length, LABELS_PER_CHANGE)) {
      if (from > 0) await nextTurn();
      // The micrograph may have been analysed again since the defect was shown.
      const micrograph = project.get('micrographs', analysis.micrographId);
      let current = { id: analysisId, defects };
      while (current.id !== micrograph.analysisId)
        current = {
          id: micrograph.analysisId,
          defects: (await resultOf(project, project.get('analyses', micrograph.analysisId))).defects,
        };

      const batch = own.slice(from, to);
      const subject = `${batch.length === 1 ? `defect ${batch[0].index + 1}` : plural(batch.length, 'defect')} of ${micrograph.name}`;
      const classes = [...new Set(batch.map((label) => label.class ?? 'no class'))].join(', ');
      project.change('label.set', `Labelled ${subject} as ${classes}`, (writer) => {
        const rows = batch.map(({ index, class: name, suggestion = null }) =>
          addLabel(writer, {
            micrographId: micrograph.id,
            analysisId,
            defect: index,
            place: shapeAt(defects, index).slice(),
            class: name,
            queue,
            suggestion,
          }),
        );
        if (current.id !== analysisId) linkLabels(writer, rows, current.id, current.defects);
        ids.push(...rows.map(({ id }) => id));
      });
    }
  }
  return ids;
}

export async function setUndone(project: Project, ids: number[], undone: boolean): Promise<void> {
  for (const { from, to } of slices(ids.length, LABELS_PER_CHANGE)) {
    if (from > 0) await nextTurn();
    project.change(
      undone ? 'label.undo' : 'label.redo',
      `${undone ? 'Undid' : 'Redid'} ${plural(to - from, 'label')}`,
      (writer) => {
        for (const id of ids.slice(from, to)) labelChanged(project, writer.update('labels', id, { undone }).id);
      },
    );
  }
}
