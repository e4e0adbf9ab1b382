import { probabilitiesOf, type Learner } from '../learning/learners';
import { countClasses, reweigh, type Matrix } from '../learning/matrix';
import { concatenate, type Parallel } from '../parallel';
import { range, sum } from '../statistics/summary';
import { featureMatrix, type FeatureColumns, type PartSettings } from './features';
import { examplesOf, fitOnParts, type StudyPart } from './study';
import type { TrialSpec } from './trial-specs';

interface Step {
  learner: Learner;
  /** Each class's true share, which undoes the balancing. */
  priors: number[];
}

/** Either presence and then type, as in the paper, or one three-way model. */
export interface VoxelModel {
  spec: TrialSpec;
  first: Step;
  type: Step | null;
  poresPerPorousVoxel: number;
  volumePerPorousVoxelMm3: number;
  /** Those of a training part, for a build that states none. */
  usualSettings: PartSettings;
}

export interface Screened {
  /** That a voxel holds a pore, corrected for the balancing. */
  probabilities: Float32Array;
  /** That such a pore is a keyhole. NaN where the model knows no types. */
  keyholeShares: Float32Array;
  /** Above this probability a voxel is flagged: more likely porous than the average training voxel. */
  flagAbove: number;
  expectedPores: number;
  expectedVolumeMm3: number;
}

export async function fitVoxelModel(
  spec: TrialSpec,
  training: StudyPart[],
  uniform: StudyPart[],
  usualSettings: PartSettings,
  parallel: Parallel,
): Promise<VoxelModel> {
  const countsOf = (target: TrialSpec['target']): number[] => {
    const parts = uniform.map((part) => examplesOf(part, { ...spec, target }));
    return countClasses(
      concatenate(
        Uint8Array,
        parts.map(({ classes }) => classes),
      ),
      parts[0].classCount,
    );
  };
  const fit = async (target: TrialSpec['target']): Promise<Step> => {
    const { learner } = await fitOnParts(
      training.map((part) => examplesOf(part, { ...spec, target })),
      { ...spec, target },
      'the parts with CT',
      parallel,
    );
    const counts = countsOf(target);
    return { learner, priors: counts.map((count) => count / sum(counts)) };
  };
  const perPorous = (column: 'pores' | 'poreVolumeMm3'): number =>
    sum(uniform.map(({ labels }) => sum(labels[column]))) / countsOf('presence')[1];
  return {
    spec,
    first: await fit(spec.target === 'three-way' ? 'three-way' : 'presence'),
    type: spec.target !== 'three-way' && !countsOf('type').includes(0) ? await fit('type') : null,
    poresPerPorousVoxel: perPorous('pores'),
    volumePerPorousVoxelMm3: perPorous('poreVolumeMm3'),
    usualSettings,
  };
}

export async function screen(model: VoxelModel, columns: FeatureColumns, parallel: Parallel): Promise<Screened> {
  const features = featureMatrix(columns, model.spec.features);
  const corrected = async ({ learner, priors }: Step): Promise<Matrix> =>
    reweigh(await probabilitiesOf(learner, features, parallel), priors);
  const [first, type] = [await corrected(model.first), model.type && (await corrected(model.type))];
  const voxels = range(features.rows);
  const probabilities = Float32Array.from(voxels, (voxel) => 1 - first.data[voxel * first.columns]);
  const keyholeShares = Float32Array.from(voxels, (voxel) =>
    first.columns === 3 ? first.data[3 * voxel + 2] / probabilities[voxel] : (type?.data[2 * voxel + 1] ?? NaN),
  );
  const porous = sum(probabilities);
  return {
    probabilities,
    keyholeShares,
    flagAbove: 1 - model.first.priors[0],
    expectedPores: porous * model.poresPerPorousVoxel,
    expectedVolumeMm3: porous * model.volumePerPorousVoxelMm3,
  };
}

export interface PartRisk {
  id: number;
  expectedPores: number;
  expectedVolumeMm3: number;
  /** The mean probability of its voxels. */
  risk: number;
  ct: { pores: number; hits: number; misses: number; falseAlarms: number } | null;
}
