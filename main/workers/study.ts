import { InputError, messageOf } from '../../native/input-error';
import { concatenate } from '../../native/parallel';
import { histogram, type Bin } from '../../native/statistics/histogram';
import { sum } from '../../native/statistics/summary';
import { FEATURE_SETS, featureTitle } from '../../native/voxels/features';
import { fitVoxelModel, screen, type PartRisk, type Screened, type VoxelModel } from '../../native/voxels/screening';
import { runTrial, type StudyPart, type TrialResult } from '../../native/voxels/study';
import type { TrialSpec } from '../../native/voxels/trial-specs';
import { readResult, storeResult } from '../formats/stored-files';
import type { Report } from './tasks';
import { inThreads } from './threads';
import { NO_SETTINGS, outsideNotes, voxeliseBuilds, type SensedBuild, type VoxelisedPart } from './voxelise';

export interface StudyData {
  builds: SensedBuild[];
  /** Changes with anything that the voxels or their labels depend on. */
  dataKey: string;
}

let loaded = { key: '', parts: new Map<string, (VoxelisedPart & StudyPart)[]>() };

/** The parts with CT. Those of the last size are kept, since the trials come size by size. */
async function partsFor(
  { builds, dataKey }: StudyData,
  { sizeMm, approach }: Pick<TrialSpec, 'sizeMm' | 'approach'>,
  report: Report,
): Promise<(VoxelisedPart & StudyPart)[]> {
  if (loaded.key !== `${dataKey} ${sizeMm}`) loaded = { key: `${dataKey} ${sizeMm}`, parts: new Map() };
  const parts =
    loaded.parts.get(approach) ??
    (await voxeliseBuilds(builds, { sizeMm, approach }, report)).flatMap(({ labels, ...part }) =>
      labels ? [{ ...part, labels }] : [],
    );
  loaded.parts.set(approach, parts);
  return parts;
}

/** A trial that cannot be run is an outcome too, with its reason. */
export async function studyTrial(
  { spec, ...data }: StudyData & { spec: TrialSpec },
  report: Report,
): Promise<{ result: TrialResult | null; notes: string[] }> {
  const uniform = await partsFor(data, { ...spec, approach: 'uniform' }, report);
  try {
    return {
      result: await runTrial(spec, await partsFor(data, spec, report), uniform, inThreads),
      notes: outsideNotes(uniform),
    };
  } catch (error) {
    if (error instanceof InputError) return { result: null, notes: [messageOf(error)] };
    throw error;
  }
}

/** Each feature for sound (group 0) and porous (group 1) voxels. */
export async function featureHistograms(
  input: StudyData & { sizeMm: number },
  report: Report,
): Promise<{ sound: number; porous: number; notes: string[]; features: { title: string; bins: Bin[] }[] }> {
  const parts = await partsFor(input, { sizeMm: input.sizeMm, approach: 'uniform' }, report);
  const isPorous = concatenate(
    Uint32Array,
    parts.map(({ labels }) => labels.pores),
  ).map((pores) => Math.min(1, pores));
  const features = FEATURE_SETS.rich.map((name) => ({
    title: featureTitle(name),
    bins: histogram(
      concatenate(
        Float32Array,
        parts.map((part) => part.features[name]),
      ),
      (voxel) => isPorous[voxel],
      { bins: 30, withEmpty: true },
    ),
  }));
  return { sound: isPorous.length - sum(isPorous), porous: sum(isPorous), notes: outsideNotes(parts), features };
}

export async function fitScreeningModel(
  { spec, projectDir, ...data }: StudyData & { spec: TrialSpec; projectDir: string },
  report: Report,
): Promise<{ file: string; partIds: number[] }> {
  const uniform = await partsFor(data, { ...spec, approach: 'uniform' }, report);
  const usual =
    data.builds.flatMap(({ parts }) => parts).find(({ settings, pores }) => settings && pores)?.settings ?? NO_SETTINGS;
  const model = await fitVoxelModel(spec, await partsFor(data, spec, report), uniform, usual, inThreads);
  return { file: await storeResult(projectDir, model), partIds: uniform.map(({ id }) => id) };
}

/** One part's map. `pores` is the count in each voxel by CT, where there is a scan. */
export type PartMap = Screened & { id: number; sizeMm: number; centresMm: Float32Array; pores: Uint32Array | null };

export async function screenBuild(
  { build, projectDir, modelFile }: { build: SensedBuild; projectDir: string; modelFile: string },
  report: Report,
): Promise<{ file: string; parts: PartRisk[] }> {
  const model = await readResult<VoxelModel>(projectDir, modelFile);
  const maps: PartMap[] = [];
  for (const { id, voxels, features, labels } of await voxeliseBuilds(
    [build],
    { sizeMm: model.spec.sizeMm, approach: 'uniform' },
    report,
    model.usualSettings,
  )) {
    maps.push({
      id,
      sizeMm: voxels.sizeMm,
      centresMm: Float32Array.from(voxels.centresMm),
      pores: labels?.pores ?? null,
      ...(await screen(model, features, inThreads)),
    });
  }
  const parts = maps.map(({ id, probabilities, flagAbove, expectedPores, expectedVolumeMm3, pores }) => {
    const count = (isFlagged: boolean, isPorous: boolean): number =>
      probabilities.filter(
        (probability, voxel) => probability > flagAbove === isFlagged && (pores?.[voxel] ?? 0) > 0 === isPorous,
      ).length;
    const ct = pores && {
      pores: sum(pores),
      hits: count(true, true),
      misses: count(false, true),
      falseAlarms: count(true, false),
    };
    return { id, expectedPores, expectedVolumeMm3, risk: sum(probabilities) / probabilities.length, ct };
  });
  return { file: await storeResult(projectDir, maps), parts: parts.sort((a, b) => b.risk - a.risk) };
}
