import type { Parallel } from '../parallel';
import { range } from '../statistics/summary';
import { newMatrix, type Examples, type Matrix } from './matrix';
import { buildIndex, findNeighbours } from './neighbour-index';
import { fitNetwork, networkProbabilities, type Network, type NetworkSettings } from './network';
import { applyScaling, standardScaling, type Scaling } from './scaling';
import { fitForest, forestProbabilities, type Forest, type TreeSettings } from './trees';

export type LearnerSettings =
  | ({ kind: 'trees' } & TreeSettings)
  | ({ kind: 'network' } & NetworkSettings)
  | { kind: 'neighbours'; k: number }
  | { kind: 'committee'; members: LearnerSettings[] };

/** A vote of the nearest training rows, by Euclidean distance after standardising. */
export interface NeighbourVote {
  kind: 'neighbours';
  classCount: number;
  k: number;
  scaling: Scaling;
  /** The standardised training rows, row by row. */
  points: Float32Array;
  classes: Uint8Array;
}

/** The mean of its members' probabilities. */
export interface Committee {
  kind: 'committee';
  classCount: number;
  members: Learner[];
}

export type Learner = Forest | Network | NeighbourVote | Committee;

const FOREST = { kind: 'trees', trees: 100, tried: 'square-root' } as const;
const GUARDED_NETWORK: LearnerSettings = { kind: 'network', units: 25, iterations: 150, penalty: 5 };

/** The learners that users choose by name. Bagged trees, knn and network have the voxel paper's settings. */
export const LEARNERS = {
  committee: { kind: 'committee', members: [FOREST, GUARDED_NETWORK, GUARDED_NETWORK, GUARDED_NETWORK] },
  forest: FOREST,
  'bagged-trees': { kind: 'trees', trees: 30, tried: 'all', maxSplits: 200_000 },
  knn: { kind: 'neighbours', k: 10 },
  network: { kind: 'network', units: 25, iterations: 1000, penalty: 0 },
} satisfies Record<string, LearnerSettings>;
export type LearnerName = keyof typeof LEARNERS;

export async function fitLearner(
  examples: Examples,
  settings: LearnerSettings,
  seed: number,
  parallel: Parallel,
): Promise<Learner> {
  const { features, classes, classCount } = examples;
  switch (settings.kind) {
    case 'trees':
      return fitForest(examples, settings, seed, parallel);
    case 'network':
      return fitNetwork(examples, settings, seed, parallel);
    case 'neighbours': {
      const scaling = standardScaling(features);
      return {
        kind: 'neighbours',
        classCount,
        k: settings.k,
        scaling,
        points: applyScaling(features, scaling).data,
        classes,
      };
    }
    case 'committee': {
      const members = [];
      for (const index of range(settings.members.length))
        members.push(await fitLearner(examples, settings.members[index], seed + 101 * index, parallel));
      return { kind: 'committee', classCount, members };
    }
  }
}

/** One row of class probabilities for each row of features. */
export async function probabilitiesOf(learner: Learner, features: Matrix, parallel: Parallel): Promise<Matrix> {
  if (learner.kind === 'trees') return forestProbabilities(learner, features, parallel);
  if (learner.kind === 'network') return networkProbabilities(learner, features, parallel);
  const result = newMatrix(features.rows, learner.classCount);
  if (learner.kind === 'neighbours') {
    const index = buildIndex({ data: learner.points, rows: learner.classes.length, columns: features.columns });
    const { k, rows } = await findNeighbours(index, applyScaling(features, learner.scaling), learner.k, parallel);
    for (let i = 0; i < rows.length; i++)
      result.data[Math.floor(i / k) * learner.classCount + learner.classes[rows[i]]]++;
    for (let i = 0; i < result.data.length; i++) result.data[i] /= k;
    return result;
  }
  for (const member of learner.members) {
    const { data } = await probabilitiesOf(member, features, parallel);
    for (let i = 0; i < data.length; i++) result.data[i] += data[i] / learner.members.length;
  }
  return result;
}

/** The first forest in a learner, which is what has importances. */
export function forestIn(learner: Learner): Forest | undefined {
  if (learner.kind === 'committee') return learner.members.map(forestIn).find(Boolean);
  return learner.kind === 'trees' ? learner : undefined;
}
