import { FEWEST_SHAPE_PX } from '../../../native/learning/predictions';
import { sortedOrder } from '../../../native/statistics/order';
import { defectInRow, defectRows, type DefectKey, type DefectRows } from '../../../native/learning/defect-rows';
import { mix } from '../../../native/statistics/random';
import type { Project } from '../../store/project';
import type { Core } from '../core';
import { allEntries, type Entry } from '../micrographs/catalogue';
import { opinionsOn } from './label-index';
import { liveOf } from './live';

export const QUEUES = ['informative', 'largest', 'random', 'unfamiliar', 'mislabelled', 'review'] as const;
type QueueName = (typeof QUEUES)[number];
/** Marks a colleague's label that disagreed with ours when it was merged. */
export const CONFLICT = ' (conflict)';

type Queued = DefectKey & { reason?: string };

/** Every defect of some micrographs as its row, sorted by a key. A key of NaN leaves a defect out. */
export function sortedDefects(
  entries: Entry[],
  keysOf: (entry: Entry) => (defect: number) => number,
  descending: boolean,
): DefectRows & { order: Uint32Array } {
  const rows = defectRows(entries.map(({ analysis }) => ({ id: analysis.id, count: analysis.areasPx.length })));
  const keys = new Float32Array(rows.starts[entries.length]);
  let kept = 0;
  entries.forEach((entry, place) => {
    const keyOf = keysOf(entry);
    const [first, end] = [rows.starts[place], rows.starts[place + 1]];
    for (let row = first; row < end; row++) if (!Number.isNaN((keys[row] = keyOf(row - first)))) kept++;
  });
  return { ...rows, order: sortedOrder(keys, descending).subarray(0, kept) };
}

/** In µm, or in pixels where there is no scale. */
export function diametersOf({ analysis: { areasPx, scale } }: Entry): (defect: number) => number {
  const factor = 2 * (scale ? scale.umPerPx * Math.sqrt(scale.aspect / Math.PI) : Math.sqrt(1 / Math.PI));
  return (defect) => factor * Math.sqrt(areasPx[defect]);
}

const orders = (): Map<string, { signature: string; sorted: ReturnType<typeof sortedDefects> }> => new Map();

/** The same order every time, so that a queue goes on where it stopped. */
function* fixedOrder(project: Project, entries: Entry[], name: 'largest' | 'random'): Generator<Queued> {
  const signature = entries.map(({ analysis }) => analysis.id).join();
  let kept = project.memo(orders).get(name);
  if (kept?.signature !== signature) {
    kept = {
      signature,
      sorted: sortedDefects(
        entries,
        name === 'largest'
          ? diametersOf
          : ({ analysis }) =>
              (defect) =>
                mix(mix(analysis.id) + defect),
        true,
      ),
    };
    project.memo(orders).set(name, kept);
  }
  for (const row of kept.sorted.order) yield defectInRow(kept.sorted, row);
}

/** Until the learner's first round, the unlabelled defect that the active model doubts most in each micrograph. */
function leastConfident(entries: Entry[]): DefectKey[] {
  const doubts = entries.flatMap(({ analysis, classes: { confidences, labelled } }) => {
    let index = -1;
    for (let i = 0; i < confidences.length; i++)
      if (
        labelled[i] < 0 &&
        analysis.areasPx[i] >= FEWEST_SHAPE_PX &&
        (index < 0 || confidences[i] < confidences[index])
      )
        index = i;
    return index < 0 ? [] : [{ analysisId: analysis.id, index, confidence: confidences[index] }];
  });
  return doubts.sort((a, b) => a.confidence - b.confidence);
}

/** Defects without a label of their own whose earlier label did not carry over, and those that a colleague labelled otherwise. */
export function* toReview(project: Project, entries: Entry[]): Generator<Queued> {
  for (const { analysis } of entries) {
    const opinions = opinionsOn(project, 'analysis', analysis.id);
    const reasons = new Map<number, string>();
    for (const { label, outcome, defects } of opinions.unclear) {
      if (label.undone) continue;
      for (const defect of defects) {
        if (label.class === null) reasons.delete(defect);
        else if (!opinions.byDefect.get(defect)?.some(({ undone }) => !undone))
          reasons.set(
            defect,
            `${label.person} labelled this place as ${label.class}. The defect has ${outcome} since.`,
          );
      }
    }
    for (const [defect, labels] of opinions.byDefect) {
      const theirs = labels.findLast(({ queue, undone }) => !undone || queue.endsWith(CONFLICT));
      if (theirs?.undone)
        reasons.set(
          defect,
          `${theirs.person} labelled this as ${theirs.class ?? 'nothing'} in another copy of the project.`,
        );
    }
    for (const [index, reason] of reasons) yield { analysisId: analysis.id, index, reason };
  }
}

export async function nextInQueue(
  core: Core,
  project: Project,
  name: QueueName,
  passed: DefectKey[],
  count: number,
): Promise<Queued[]> {
  const live = liveOf(project).keepUp(core);
  if (!live.suggestions && (name === 'unfamiliar' || name === 'mislabelled')) await live.round;
  const entries = allEntries(project);
  const byAnalysis = new Map(entries.map((entry) => [entry.analysis.id, entry]));
  const { informative, unfamiliar = [], mislabelled = [] } = live.suggestions ?? {};
  function* candidates(): Generator<Queued> {
    if (name === 'review') yield* toReview(project, entries);
    if (name === 'unfamiliar') yield* unfamiliar;
    if (name === 'mislabelled')
      yield* mislabelled.map(({ likelier, ...key }) => ({ ...key, reason: `The other labels speak for ${likelier}.` }));
    if (name === 'informative') yield* informative ?? leastConfident(entries);
    // Random defects bridge the time until the next round, for someone faster than the learner.
    if (name === 'informative' || name === 'largest' || name === 'random')
      yield* fixedOrder(project, entries, name === 'largest' ? name : 'random');
  }
  const isOpen = ({ analysisId, index }: DefectKey): boolean => {
    if (!byAnalysis.has(analysisId)) return false;
    if (name === 'mislabelled')
      return (opinionsOn(project, 'analysis', analysisId).current(index)?.queue ?? name) !== name;
    return name === 'review' || byAnalysis.get(analysisId)?.classes.labelled[index] === -1;
  };
  const seen = new Set(passed.map(({ analysisId, index }) => `${analysisId} ${index}`));
  const next: Queued[] = [];
  for (const key of candidates()) {
    if (!isOpen(key) || seen.size === seen.add(`${key.analysisId} ${key.index}`).size) continue;
    if (next.push(key) === count) break;
  }
  return next;
}
