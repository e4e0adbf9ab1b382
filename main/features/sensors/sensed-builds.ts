import { InputError } from '../../../native/input-error';
import { ARTEFACT } from '../../../native/learning/classes';
import { range } from '../../../native/statistics/summary';
import { judgedSphericity, PORE_TYPES } from '../../../native/volume/pores';
import { transformed } from '../../../native/volume/transform';
import { SETTINGS, type PartSettings, type Settings } from '../../../native/voxels/features';
import { toNanometres, type PlacedPores } from '../../../native/voxels/labels';
import { toCbor } from '../../formats/cbor';
import { sha256 } from '../../formats/stored-files';
import type { Project } from '../../store/project';
import type { AlignmentRow, PartRow, SensorRunRow } from '../../store/tables';
import type { StudyData } from '../../workers/study';
import type { SensedBuild } from '../../workers/voxelise';
import { partOf } from '../builds/records';
import { poreClasses, scanResult } from '../scans/catalogue';
import { liveRuns, sourceOf } from './runs';

const FEWEST_PARTS = 4;

/** A part's latest alignment, as long as its scan still belongs to it. */
export function alignmentOf(project: Project, partId: number): AlignmentRow | undefined {
  return project
    .all('alignments')
    .findLast(
      ({ scanId, ...row }) =>
        row.partId === partId &&
        project.get('scans', scanId).partId === partId &&
        !project.get('scans', scanId).removed,
    );
}

export function settingsOf({ parameters }: PartRow, { border }: SensorRunRow): PartSettings | null {
  if (SETTINGS.some((name) => parameters[name] === undefined)) return null;
  return { hatch: Object.fromEntries(SETTINGS.map((name) => [name, parameters[name]])) as Settings, border };
}

async function placedPores(project: Project, { scanId, transform }: AlignmentRow): Promise<PlacedPores> {
  const scan = project.get('scans', scanId);
  const { pores } = await scanResult(project, scan);
  const { names, classes, isLabelled } = poreClasses(project, scan, pores);
  const kept = range(classes.length).filter((pore) => !(isLabelled[pore] && names[classes[pore]] === ARTEFACT));
  const [centres, scores] = [
    transformed(transform, pores.centresMm ?? new Float64Array()),
    judgedSphericity(pores, scan.rule),
  ];
  return {
    centresNm: toNanometres(Float64Array.from(kept.flatMap((pore) => [...centres.subarray(3 * pore, 3 * pore + 3)]))),
    volumeMm3: Float64Array.from(kept, (pore) => pores.volumeMm3[pore]),
    sphericity: Float64Array.from(kept, (pore) => scores[pore]),
    types: Int16Array.from(kept, (pore) => PORE_TYPES.indexOf(names[classes[pore]])),
    rule: scan.rule,
  };
}

export async function sensedBuild(project: Project, run: SensorRunRow): Promise<SensedBuild> {
  const parts = [];
  for (const { partId, cells, isExcluded } of run.regions) {
    const [part, alignment] = [partOf(project, partId), alignmentOf(project, partId)];
    if (!part || isExcluded) continue;
    const name = `${part.name} (${project.get('builds', run.buildId).name})`;
    parts.push({
      id: partId,
      name,
      cells: Int32Array.from(cells),
      settings: settingsOf(part, run),
      pores: alignment ? await placedPores(project, alignment) : null,
    });
  }
  return { buildId: run.buildId, source: sourceOf(project, run), parts };
}

/** The builds that have aligned scans, with a key that stays the same when the project is moved or a part is renamed. */
export async function studyData(project: Project): Promise<StudyData & { partCount: number; notes: string[] }> {
  const builds = (await Promise.all(liveRuns(project).map((run) => sensedBuild(project, run)))).filter(({ parts }) =>
    parts.some(({ pores }) => pores),
  );
  const scanned = builds.flatMap(({ parts }) => parts.filter(({ pores }) => pores));
  const unset = scanned.filter(({ settings }) => !settings);
  // Zeros for some parts only would tell those parts apart by what is missing.
  if (unset.length > 0) for (const { parts } of builds) for (const part of parts) part.settings = null;
  const essence = builds.map(({ source, parts }) => [
    source.layers.map(({ number }) => number),
    source.layerUm,
    parts.map(({ name, ...part }) => part),
  ]);
  const notes =
    unset.length > 0
      ? [
          `The process settings are not used, since ${unset[0].name}${unset.length > 1 ? ` and ${unset.length - 1} more lack` : ' lacks'} one of the four.`,
        ]
      : [];
  return { builds, dataKey: sha256(toCbor(essence)).slice(0, 24), partCount: scanned.length, notes };
}

export async function requireStudyData(project: Project): Promise<StudyData> {
  const data = await studyData(project);
  if (data.partCount >= FEWEST_PARTS) return data;
  throw new InputError(
    `Folds by part need at least ${FEWEST_PARTS} parts with sensor data and an aligned CT scan, and there are ${data.partCount}.`,
  );
}
