import { groupBy } from '../../../native/group-by';
import { matchPlaces } from '../../../native/imaging/place-matching';
import { NO_RUNS } from '../../../native/imaging/runs';
import { InputError } from '../../../native/input-error';
import { plural } from '../../../native/wording';
import { Project } from '../../store/project';
import type { LabelRow } from '../../store/tables';
import { resultOf } from '../micrographs/catalogue';
import { addClasses } from '../models/records';
import { opinionsOn } from './label-index';
import { CONFLICT } from './queues';

interface Merged {
  added: number;
  /** Ours stands until someone decides, in the review queue. */
  conflicts: {
    micrograph: string;
    defect: number;
    ours: string;
    ourPerson: string;
    theirs: string | null;
    theirPerson: string;
  }[];
  /** Micrographs that only their copy has. */
  missing: string[];
}

interface Theirs {
  name: string;
  labels: LabelRow[];
}

function readTheirs(dir: string): { uids: Set<string>; byHash: Map<string, Theirs> } {
  const other = Project.open(dir, 'read');
  try {
    const labels = other.all('labels');
    const byMicrograph = groupBy(
      labels.filter(({ undone, place }) => !undone && place),
      ({ micrographId }) => micrographId ?? 0,
    );
    const entries = [...byMicrograph].map(([id, own]): [string, Theirs] => [
      other.get('micrographs', id).sha256,
      { name: other.get('micrographs', id).name, labels: own },
    ]);
    return { uids: new Set(labels.map(({ uid }) => uid)), byHash: new Map(entries) };
  } finally {
    other.close();
  }
}

/** Takes in the labels of a colleague's copy, by their places, so the two may have been segmented differently. */
export async function mergeLabels(project: Project, dir: string): Promise<Merged> {
  if (dir === project.dir) throw new InputError('That is this project. Choose your colleague’s copy.');
  const { uids: theirUids, byHash } = readTheirs(dir);
  const merged: Merged = { added: 0, conflicts: [], missing: [] };
  const ourUids = new Set(project.all('labels').map(({ uid }) => uid));
  for (const [sha256, { name, labels }] of byHash) {
    const micrograph = project.all('micrographs').find((row) => row.sha256 === sha256);
    const fresh = labels.filter(({ uid }) => !ourUids.has(uid));
    if (!micrograph) merged.missing.push(name);
    if (!micrograph || fresh.length === 0) continue;
    let analysis, result;
    do result = await resultOf(project, (analysis = project.get('analyses', micrograph.analysisId)));
    while (analysis.id !== micrograph.analysisId);

    // Crops all lie at the origin, and are never segmented again.
    const matches =
      micrograph.kind === 'crops'
        ? fresh.map(({ defect }) => ({ outcome: 'same' as const, defects: [defect ?? 0] }))
        : matchPlaces(
            fresh.map(({ place }) => place ?? NO_RUNS),
            result.defects,
          );
    const defectOf = (i: number): number => (matches[i].outcome === 'same' ? matches[i].defects[0] : -1);
    const opinions = opinionsOn(project, 'analysis', analysis.id);
    const disputed = new Set<number>();
    for (const [defect, theirs] of new Map(fresh.map((label, i) => [defectOf(i), label]))) {
      const ours = opinions.current(defect);
      // Where their copy has our label, they changed it knowingly.
      if (!ours?.class || ours.class === theirs.class || theirUids.has(ours.uid)) continue;
      disputed.add(defect);
      merged.conflicts.push({
        micrograph: micrograph.name,
        defect: defect + 1,
        ours: ours.class,
        ourPerson: ours.person,
        theirs: theirs.class,
        theirPerson: theirs.person,
      });
    }
    project.change(
      'label.merge',
      `Merged ${plural(fresh.length, 'label')} of ${micrograph.name} from another copy`,
      (writer) => {
        addClasses(
          project,
          writer,
          fresh.flatMap((label) => label.class ?? []),
        );
        const links = fresh.map(({ id, ...label }, i) => {
          const conflict = disputed.has(defectOf(i)) && { undone: true, queue: label.queue + CONFLICT };
          return {
            labelId: writer.add('labels', {
              ...label,
              micrographId: micrograph.id,
              analysisId: null,
              defect: null,
              ...conflict,
            }).id,
            ...matches[i],
          };
        });
        writer.add('labelLinks', { analysisId: analysis.id, links });
      },
    );
    merged.added += fresh.length;
  }
  return merged;
}
