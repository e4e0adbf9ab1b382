// The micrograph paper's comparison table, from a project's own labels.
import { dbscan, kMeans, kneeRadius, matchClusters, NOISE } from '../../native/learning/clustering';
import type { DefectKey } from '../../native/learning/defect-rows';
import { crossValidate } from '../../native/learning/cross-validation';
import { pickSubjects } from '../../native/learning/subjects';
import {
  checkTrainable,
  chooseMethod,
  chooseSplits,
  describeLearner,
  INPUT_LABELS,
} from '../../native/learning/methods';
import { fitPixelPca, PAPER_COMPONENTS, projectWindows } from '../../native/learning/pixel-pca';
import { applyScaling, unitScaling } from '../../native/learning/scaling';
import { score } from '../../native/learning/validation';
import { packWindows } from '../../native/learning/windows';
import { seededRandom, shuffled } from '../../native/statistics/random';
import { range } from '../../native/statistics/summary';
import { figure } from '../../native/wording';
import { storeResult } from '../formats/stored-files';
import { readTraining, type TrainingSource } from './labelled';
import type { Report } from './tasks';
import { inThreads } from './threads';

/** DBSCAN compares every pair, so the clusters are found on a sample of the paper's order of size. */
const MOST_CLUSTERED = 2000;
const DBSCAN_NEIGHBOURS = 5;

export interface Comparison {
  classes: string[];
  scheme: string;
  labelCount: number;
  rows: {
    method: string;
    accuracy: number;
    balancedAccuracy: number;
    recall: (number | null)[];
    /** A cluster without a class is DBSCAN's outliers. */
    clusters?: { class: string | null; keys: DefectKey[] }[];
  }[];
}

export async function compareMethods(
  { source, folds, seed }: { source: TrainingSource & { kind: 'labels' }; folds: number | 'hold-out'; seed: number },
  report: Report,
): Promise<string> {
  const { labelled, groups, keys } = await readTraining(source, 'pixels-pca', report);
  checkTrainable(labelled);
  const { classNames, subjects } = labelled;
  const { splits, scheme } = chooseSplits(labelled, groups, folds, seed);
  const rows: Comparison['rows'] = [];
  const step = (): void => report({ done: rows.length, total: 5 });

  const sample = shuffled(range(subjects.count), seededRandom(seed)).slice(0, MOST_CLUSTERED);
  const truth = Uint8Array.from(sample, (row) => labelled.classes[row]);
  const windows = pickSubjects(subjects, sample).windows ?? packWindows([]);
  const points = projectWindows(fitPixelPca(windows, PAPER_COMPONENTS, seed), windows);
  const addClustering = (method: string, clusters: Int32Array): void => {
    const matches = matchClusters(clusters, truth, classNames.length);
    // An outlier is put in a class of its own, and so is always wrong.
    const { accuracy, balancedAccuracy, recall } = score(
      truth,
      clusters.map((cluster) => (cluster === NOISE ? classNames.length : matches[cluster])),
      classNames.length + 1,
    );
    const members = (cluster: number): DefectKey[] =>
      sample.flatMap((row, i) => (clusters[i] === cluster && keys ? [keys[row]] : []));
    const found = [
      ...matches.map((match, cluster) => ({ class: classNames[match], keys: members(cluster) })),
      { class: null, keys: members(NOISE) },
    ];
    rows.push({
      method,
      accuracy,
      balancedAccuracy,
      recall: recall.slice(0, -1),
      clusters: found.filter((cluster) => cluster.keys.length > 0),
    });
    step();
  };
  addClustering(`k-means on the pixels (k = ${classNames.length})`, kMeans(points, classNames.length, seed).clusters);
  const unit = applyScaling(points, unitScaling(points));
  const radius = await kneeRadius(unit, DBSCAN_NEIGHBOURS, inThreads);
  addClustering(`DBSCAN on the pixels (radius ${figure(radius, 2)})`, dbscan(unit, radius, DBSCAN_NEIGHBOURS));

  for (const inputs of ['pixels-pca', 'five-features', 'shape'] as const) {
    const method = chooseMethod({ inputs, seed }, labelled);
    const { accuracy, balancedAccuracy, recall } = (await crossValidate(labelled, method, splits, inThreads)).scores;
    rows.push({
      method: `${INPUT_LABELS[inputs]}, ${describeLearner(method.learner)}`,
      accuracy,
      balancedAccuracy,
      recall,
    });
    step();
  }
  return storeResult(source.projectDir, {
    classes: classNames,
    scheme,
    labelCount: subjects.count,
    rows,
  } satisfies Comparison);
}
