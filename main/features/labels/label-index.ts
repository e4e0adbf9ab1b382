import type { Match } from '../../../native/imaging/place-matching';
import type { Project } from '../../store/project';
import type { LabelRow } from '../../store/tables';

/** The labels that bear on one analysis or one scan. */
class Opinions {
  /** Rises whenever any of these labels is added or undone. */
  version = 0;
  readonly byDefect = new Map<number, LabelRow[]>();
  /** Labels whose place has split, merged, changed or vanished here. */
  readonly unclear: (Match & { label: LabelRow })[] = [];

  /** The label that counts: the latest that has not been undone. */
  current(defect: number): LabelRow | undefined {
    const latest = this.byDefect.get(defect)?.findLast((label) => !label.undone);
    return latest?.class === null ? undefined : latest;
  }

  *allCurrent(): Generator<[defect: number, label: LabelRow & { class: string }]> {
    for (const defect of this.byDefect.keys()) {
      const label = this.current(defect);
      if (label) yield [defect, label as LabelRow & { class: string }];
    }
  }

  add(defect: number, label: LabelRow): void {
    this.byDefect.set(
      defect,
      [...(this.byDefect.get(defect) ?? []), label].sort((a, b) => a.id - b.id),
    );
  }
}

/** Labels and their links only ever grow, so the index reads on from where it stopped. */
class LabelIndex {
  private readonly opinions = new Map<string, Opinions>();
  private readonly bearsOn = new Map<number, Opinions[]>();
  /** Rises whenever any label is added or undone. */
  version = 0;
  private labelsRead = 0;
  private linksRead = 0;

  constructor(private readonly project: Project) {}

  of(owner: string): Opinions {
    const [labels, links] = [this.project.all('labels'), this.project.all('labelLinks')];
    for (; this.labelsRead < labels.length; this.labelsRead++) {
      const label = labels[this.labelsRead];
      if (label.defect !== null)
        this.note(label.scanId ? `scan ${label.scanId}` : `analysis ${label.analysisId ?? 0}`, label).add(
          label.defect,
          label,
        );
    }
    for (; this.linksRead < links.length; this.linksRead++) {
      const { analysisId, links: matches } = links[this.linksRead];
      for (const { labelId, ...match } of matches) {
        const label = this.project.get('labels', labelId);
        const opinions = this.note(`analysis ${analysisId}`, label);
        if (match.outcome === 'same') opinions.add(match.defects[0], label);
        else opinions.unclear.push({ ...match, label });
      }
    }
    return this.entry(owner);
  }

  touch(labelId: number): void {
    this.version++;
    for (const opinions of this.bearsOn.get(labelId) ?? []) opinions.version++;
  }

  private entry(owner: string): Opinions {
    const opinions = this.opinions.get(owner) ?? new Opinions();
    this.opinions.set(owner, opinions);
    return opinions;
  }

  private note(owner: string, label: LabelRow): Opinions {
    const opinions = this.entry(owner);
    opinions.version++;
    this.bearsOn.set(label.id, [...(this.bearsOn.get(label.id) ?? []), opinions]);
    return opinions;
  }
}

const makeIndex = (project: Project): LabelIndex => new LabelIndex(project);

export function opinionsOn(project: Project, owner: 'analysis' | 'scan', id: number): Opinions {
  return project.memo(makeIndex).of(`${owner} ${id}`);
}

/** To be called when a label is undone or redone. */
export function labelChanged(project: Project, labelId: number): void {
  project.memo(makeIndex).touch(labelId);
}

export function labelsVersion(project: Project): number {
  return project.memo(makeIndex).version + project.all('labels').length;
}
