import {
  diameterUm,
  PORE_TYPES,
  isBelowResolution,
  SIZE_CLASSES,
  sizeClassOf,
  typesByRule,
  type Pores,
  type TypeRule,
} from '../../../native/volume/pores';
import type { ScanResult, ScanSummary } from '../../formats/scan-result';
import { readResult } from '../../formats/stored-files';
import type { Project } from '../../store/project';
import type { ScanRow } from '../../store/tables';
import { opinionsOn } from '../labels/label-index';
import { projectClasses } from '../micrographs/catalogue';

const REMEMBERED_SCANS = 4;
const results = (): Map<string, Promise<ScanResult>> => new Map();

export function scanResult(project: Project, { file }: ScanRow): Promise<ScanResult> {
  const kept = project.memo(results);
  const result = kept.get(file) ?? readResult<ScanResult>(project.dir, file);
  kept.delete(file);
  kept.set(file, result);
  for (const oldest of [...kept.keys()].slice(0, -REMEMBERED_SCANS)) kept.delete(oldest);
  result.catch(() => kept.delete(file));
  return result;
}

export function liveScans(project: Project): ScanRow[] {
  return project.all('scans').filter(({ removed }) => !removed);
}

/** Indices into `names`, with -1 for none. */
interface PoreClasses {
  names: string[];
  classes: Int16Array;
  isLabelled: Uint8Array;
}

/** A person's label, else the scan's model, else its sphericity rule. */
export function poreClasses(project: Project, scan: ScanRow, pores: Pores): PoreClasses {
  const names = projectClasses(project).map(({ name }) => name);
  const indices = (scan.modelId ? project.get('models', scan.modelId).classes : PORE_TYPES).map((name) =>
    names.indexOf(name),
  );
  const classes = (scan.predicted ? Int16Array.from(scan.predicted) : typesByRule(pores, scan.rule)).map(
    (index) => indices[index] ?? -1,
  );
  const isLabelled = new Uint8Array(classes.length);
  for (const [pore, label] of opinionsOn(project, 'scan', scan.id).allCurrent())
    [classes[pore], isLabelled[pore]] = [names.indexOf(label.class), 1];
  return { names, classes, isLabelled };
}

type ListedPore = Record<string, number | string | boolean | null>;

/** One record a pore, for the command line and for exports. */
export function listPores(
  pores: Pores,
  { voxelUm }: ScanSummary,
  rule: TypeRule,
  { names, classes }: Omit<PoreClasses, 'isLabelled'>,
): ListedPore[] {
  const { centresMm, surfaceMm2, sphericity, faceSurfaceMm2, depthMm, extentsMm, isCut } = pores;
  const known = (value: number | undefined): number | null =>
    value === undefined || Number.isNaN(value) ? null : value;
  return Array.from(pores.volumeMm3, (volumeMm3, i) => ({
    xMm: known(centresMm?.[3 * i]),
    yMm: known(centresMm?.[3 * i + 1]),
    zMm: known(centresMm?.[3 * i + 2]),
    volumeMm3,
    surfaceMm2: known(surfaceMm2[i]),
    sphericity: known(sphericity[i]),
    compactness: known(sphericity[i] ** 3),
    class: names[classes[i]] ?? null,
    diameterUm: diameterUm(volumeMm3),
    sizeClass: SIZE_CLASSES[sizeClassOf(volumeMm3, rule)],
    belowResolution: voxelUm === null ? null : isBelowResolution(volumeMm3, voxelUm),
    ...(faceSurfaceMm2 &&
      extentsMm && {
        voxelFaceSurfaceMm2: faceSurfaceMm2[i],
        extentXMm: extentsMm[3 * i],
        extentYMm: extentsMm[3 * i + 1],
        extentZMm: extentsMm[3 * i + 2],
        distanceToSurfaceMm: known(depthMm?.[i]),
        cutByScanEnd: isCut?.[i] === 1,
      }),
  }));
}
