// What a report is about, gathered from the project as it stands.
import { z } from 'zod';
import { groupBy } from '../../../native/group-by';
import { ARTEFACT } from '../../../native/learning/classes';
import { completed } from '../../../native/process/parameters';
import { sum } from '../../../native/statistics/summary';
import { percent, plural } from '../../../native/wording';
import { byName } from '../../formats/folders';
import type { ScanSource, SectionSource, Subject } from '../../formats/report/content';
import { sha256 } from '../../formats/stored-files';
import type { Project } from '../../store/project';
import type { FieldReadingRow, PartRow, ScanRow } from '../../store/tables';
import { buildOf, liveParts, partOf } from '../builds/records';
import { pool } from '../builds/results';
import { id } from '../commands';
import { exportEntry } from '../exports/micrographs';
import { opinionsOn } from '../labels/label-index';
import { imageEntries, type Entry } from '../micrographs/catalogue';
import { modelTitle } from '../models/records';
import { liveScans, poreClasses, scanResult } from '../scans/catalogue';

export const scopeSchema = z.union([z.object({ partId: id }), z.object({ buildId: id }), z.null()]);
/** Null is the whole project. */
export type Scope = z.infer<typeof scopeSchema>;

export interface Members {
  name: string;
  part: PartRow | null;
  entries: Entry[];
  scans: ScanRow[];
}

export function scopeTitle(project: Project, scope: Scope): string {
  return scope
    ? ('partId' in scope ? project.get('parts', scope.partId) : project.get('builds', scope.buildId)).name
    : project.name;
}

/** The parts that have been examined. In a whole project, a micrograph or scan without a part stands for itself. */
export function membersOf(project: Project, scope: Scope): Members[] {
  const entries = groupBy(imageEntries(project), ({ micrograph }) => partOf(project, micrograph.partId)?.id);
  const scans = groupBy(liveScans(project), ({ partId }) => partOf(project, partId)?.id);
  const namesakes = groupBy(liveParts(project), ({ name }) => name);
  const titleOf = ({ name, buildId }: PartRow): string =>
    namesakes.get(name)?.length === 1 ? name : `${name} (${project.get('builds', buildId).name})`;
  const parts = liveParts(project)
    .filter(
      (part) =>
        (entries.has(part.id) || scans.has(part.id)) &&
        (!scope || ('partId' in scope ? part.id === scope.partId : part.buildId === scope.buildId)),
    )
    .map((part) => ({
      name: titleOf(part),
      part,
      entries: entries.get(part.id) ?? [],
      scans: scans.get(part.id) ?? [],
    }));
  const loose = [
    ...(entries.get(undefined) ?? []).map((entry) => ({
      name: entry.micrograph.name,
      part: null,
      entries: [entry],
      scans: [],
    })),
    ...(scans.get(undefined) ?? []).map((scan) => ({ name: scan.name, part: null, entries: [], scans: [scan] })),
  ];
  return [
    ...parts.sort((a, b) => a.part.buildId - b.part.buildId || byName(a.name, b.name)),
    ...(scope ? [] : loose.sort((a, b) => byName(a.name, b.name))),
  ];
}

const labelsOn = (
  project: Project,
  owner: 'analysis' | 'scan',
  ownerId: number,
): { id: number; class: string; person: string }[] =>
  [...opinionsOn(project, owner, ownerId).allCurrent()].map(([, label]) => label);
const peopleOf = (rows: { person: string }[]): string[] => [...new Set(rows.map(({ person }) => person))];
export const readingsOf = (project: Project, analysisId: number): FieldReadingRow[] =>
  project.all('fieldReadings').filter((reading) => reading.analysisId === analysisId);

/** Changes whenever anything does that the part's results rest on. */
export function fingerprintOf(project: Project, { part, entries, scans }: Members): string {
  const labelIds = (owner: 'analysis' | 'scan', ownerId: number): number[] =>
    labelsOn(project, owner, ownerId).map((label) => label.id);
  const build = buildOf(project, part?.id ?? null);
  return sha256(
    JSON.stringify([
      [part?.name, part?.parameters, build?.name, build?.machine, build?.alloy, build?.powderLot, build?.date],
      entries.map(({ analysis, micrograph }) => [
        analysis.id,
        micrograph.predictionId,
        labelIds('analysis', analysis.id),
        readingsOf(project, analysis.id).flatMap(({ missed }) => missed),
      ]),
      scans.map((scan) => [scan.file, scan.rule.method, scan.rule.limit, scan.modelId, labelIds('scan', scan.id)]),
    ]),
  );
}

function sectionSource(project: Project, entry: Entry): SectionSource {
  const { micrograph, analysis, model } = entry;
  const { threshold, region, exclusions } = analysis.adjustments;
  const [labels, readings] = [labelsOn(project, 'analysis', analysis.id), readingsOf(project, analysis.id)];
  const artefacts = labels.filter((label) => label.class === ARTEFACT).length;
  const overrides = [
    threshold !== null && `The threshold was set by hand to ${threshold}.`,
    region && 'The region was drawn by hand.',
    exclusions.length > 0 && `Excluded by hand: ${plural(exclusions.length, 'area')}.`,
    labels.length > 0 && `${peopleOf(labels).join(', ')} labelled ${plural(labels.length, 'defect')}.`,
    artefacts > 0 &&
      `With ${plural(artefacts, 'artefact')} the porosity would be ${percent(analysis.summary.porosityPercent)}.`,
    readings.length > 0 &&
      `${peopleOf(readings).join(', ')} read ${plural(readings.length, 'field')} and marked ${plural(sum(readings.map(({ missed }) => missed.length)), 'missed defect')}, which the figures do not include.`,
  ];
  return {
    ...exportEntry(project, entry),
    ...{
      micrographId: micrograph.id,
      analysisId: analysis.id,
      modelId: model?.id ?? null,
      image: micrograph.file ?? '',
      result: analysis.file,
    },
    recipeSettings: project.get('recipes', analysis.recipeId).settings,
    card: model?.card ?? null,
    isByStarter: model?.origin === 'starter',
    overrides: overrides.filter((text) => typeof text === 'string'),
    labellers: peopleOf(labels),
  };
}

async function scanSource(project: Project, scan: ScanRow): Promise<ScanSource> {
  const { name, sha256: hash, summary, rule, modelId } = scan;
  return {
    ...{ scanId: scan.id, name, sha256: hash, result: scan.file, summary },
    typedBy: modelId
      ? modelTitle(project.get('models', modelId))
      : `their sphericity (${rule.method === 'smooth' ? 'smooth surface' : 'voxel faces'}): keyhole above ${rule.limit}, and otherwise lack of fusion`,
    classes: poreClasses(project, scan, (await scanResult(project, scan)).pores).classes,
    labellers: peopleOf(labelsOn(project, 'scan', scan.id)),
  };
}

export async function subjectOf(project: Project, { name, part, entries, scans }: Members): Promise<Subject> {
  const build = buildOf(project, part?.id ?? null);
  const facts = build
    ? Object.entries({
        Build: build.name,
        Machine: build.machine,
        Alloy: build.alloy,
        'Powder lot': build.powderLot,
        Date: build.date,
      })
    : [];
  return {
    name,
    build: facts.filter(([, value]) => value !== ''),
    parameters: completed(part?.parameters ?? {}),
    ...pool(entries),
    sections: entries.map((entry) => sectionSource(project, entry)),
    scans: await Promise.all(scans.map((scan) => scanSource(project, scan))),
  };
}
