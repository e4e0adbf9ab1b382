import type { Balancing } from '../learning/balancing';
import type { FeatureSet } from './features';

/** One row of the study: a way to make and to judge a model. */
export interface TrialSpec {
  sizeMm: number;
  approach: 'uniform' | 'defect-centric';
  features: FeatureSet;
  balancing: Balancing;
  learner: 'knn' | 'bagged-trees' | 'network' | 'forest';
  target: 'presence' | 'type' | 'three-way';
}

export const TARGET_CLASSES = {
  presence: ['sound', 'porous'],
  type: ['lack_of_fusion', 'keyhole'],
  'three-way': ['sound', 'lack_of_fusion', 'keyhole'],
};

export const PAPER_GRID = {
  sizesMm: [0.5, 1, 2],
  approaches: ['uniform', 'defect-centric'] as TrialSpec['approach'][],
  featureSets: ['sensors', 'sensors-and-settings'] as FeatureSet[],
  balancings: ['undersampling', 'smote'] as Balancing[],
  learners: ['knn', 'bagged-trees', 'network'] as TrialSpec['learner'][],
  withTypes: true,
};
export type StudyPlan = typeof PAPER_GRID;

export function defaultSpec(
  sizeMm: number,
  features: FeatureSet = 'rich',
  target: TrialSpec['target'] = 'presence',
): TrialSpec {
  return { sizeMm, approach: 'uniform', features, balancing: 'undersampling', learner: 'forest', target };
}

export function specKey({ sizeMm, approach, features, balancing, learner, target }: TrialSpec): string {
  return [sizeMm, approach, features, balancing, learner, target].join(' ');
}

/** Coarse voxels and the verdict's two rows first, since they are quick and matter most. */
export function plannedSpecs({
  sizesMm,
  approaches,
  featureSets,
  balancings,
  learners,
  withTypes,
}: StudyPlan): TrialSpec[] {
  return sizesMm
    .toSorted((a, b) => b - a)
    .flatMap((sizeMm) => [
      ...(['no-signal', 'rich-and-build', 'rich'] as const).map((features) => defaultSpec(sizeMm, features)),
      ...(withTypes ? [defaultSpec(sizeMm, 'rich', 'type'), defaultSpec(sizeMm, 'rich', 'three-way')] : []),
      ...approaches.flatMap((approach) =>
        learners.flatMap((learner) => [
          ...featureSets.flatMap((features) =>
            balancings.map((balancing): TrialSpec => ({
              sizeMm,
              approach,
              features,
              balancing,
              learner,
              target: 'presence',
            })),
          ),
          ...(withTypes
            ? featureSets.slice(-1).flatMap((features) =>
                balancings.slice(0, 1).map((balancing): TrialSpec => ({
                  sizeMm,
                  approach,
                  features,
                  balancing,
                  learner,
                  target: 'type',
                })),
              )
            : []),
        ]),
      ),
    ]);
}
