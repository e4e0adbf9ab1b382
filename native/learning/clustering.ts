import type { Parallel } from '../parallel';
import { seededRandom, type Random } from '../statistics/random';
import { argMax, range, sum } from '../statistics/summary';
import { rowOf, squaredDistance, type Matrix } from './matrix';
import { buildIndex, findNeighbours } from './neighbour-index';

const RESTARTS = 10;
const MOST_ROUNDS = 300;
export const NOISE = -1;

/** Rows that lie far apart: each is drawn in proportion to its squared distance from those before, as in k-means++. */
export function spreadOut(points: Matrix, count: number, random: Random, weights?: ArrayLike<number>): number[] {
  const nearest = new Float64Array(points.rows).fill(Infinity);
  const chosen: number[] = [];
  while (chosen.length < Math.min(count, points.rows)) {
    const odds = nearest.map((distance, row) => (chosen.length === 0 ? 1 : distance) * (weights?.[row] ?? 1));
    let pick = random() * sum(odds);
    const next = odds.findIndex((odd) => (pick -= odd) < 0);
    if (next < 0) break;
    chosen.push(next);
    for (let row = 0; row < points.rows; row++)
      nearest[row] = Math.min(nearest[row], squaredDistance(rowOf(points, row), rowOf(points, next)));
  }
  return chosen;
}

/** Lloyd's algorithm; the best of ten starts. */
export function kMeans(points: Matrix, k: number, seed: number): { clusters: Int32Array; inertia: number } {
  const random = seededRandom(seed);
  const rows = range(points.rows).map((row) => rowOf(points, row));
  const runs = range(RESTARTS).map(() => {
    const centres = spreadOut(points, k, random).map((row) => Float32Array.from(rows[row]));
    const clusters = new Int32Array(points.rows).fill(-1);
    let inertia = 0;
    for (let round = 0, moved = true; moved && round < MOST_ROUNDS; round++) {
      [moved, inertia] = [false, 0];
      const totals = centres.map(() => ({ count: 0, sums: new Float64Array(points.columns) }));
      rows.forEach((point, row) => {
        const closeness = centres.map((centre) => -squaredDistance(point, centre));
        const best = argMax(closeness);
        moved ||= best !== clusters[row];
        clusters[row] = best;
        inertia -= closeness[best];
        totals[best].count++;
        for (let column = 0; column < point.length; column++) totals[best].sums[column] += point[column];
      });
      totals.forEach(
        ({ count, sums }, cluster) => count > 0 && centres[cluster].set(sums.map((total) => total / count)),
      );
    }
    return { clusters, inertia };
  });
  return runs.reduce((best, run) => (run.inertia < best.inertia ? run : best));
}

/** DBSCAN. A core point has at least `fewest` points, itself included, within the radius. */
export function dbscan(points: Matrix, radius: number, fewest: number): Int32Array {
  const rows = range(points.rows).map((row) => rowOf(points, row));
  const around = (row: number): number[] =>
    range(rows.length).filter((other) => squaredDistance(rows[row], rows[other]) <= radius * radius);
  const clusters = new Int32Array(rows.length).fill(NOISE);
  for (let first = 0, cluster = 0; first < rows.length; first++) {
    if (clusters[first] !== NOISE || around(first).length < fewest) continue;
    clusters[first] = cluster;
    const members = [first];
    for (const member of members) {
      const neighbours = around(member);
      if (neighbours.length < fewest) continue;
      for (const row of neighbours.filter((neighbour) => clusters[neighbour] === NOISE)) {
        clusters[row] = cluster;
        members.push(row);
      }
    }
    cluster++;
  }
  return clusters;
}

/** The knee of the sorted distances to the kth neighbour: the point farthest below the line between their ends. */
export async function kneeRadius(points: Matrix, wanted: number, parallel: Parallel): Promise<number> {
  const { k, squaredDistances } = await findNeighbours(buildIndex(points), points, wanted, parallel);
  const distances = Float64Array.from(range(points.rows), (row) => Math.sqrt(squaredDistances[row * k + k - 1])).sort();
  const slope = (distances[points.rows - 1] - distances[0]) / points.rows;
  return distances[argMax(distances.map((distance, rank) => rank * slope - distance))];
}

/** The class of each cluster that gets most rows right: one to one where there are few, and otherwise by majority. */
export function matchClusters(clusters: Int32Array, classes: Uint8Array, classCount: number): number[] {
  const counts = range(clusters.reduce((a, b) => Math.max(a, b), NOISE) + 1).map(() =>
    new Array<number>(classCount).fill(0),
  );
  clusters.forEach((cluster, row) => cluster !== NOISE && counts[cluster][classes[row]]++);
  if (counts.length > classCount || classCount > 7) return counts.map(argMax);
  const extend = (chosen: number[]): number[][] =>
    chosen.length === counts.length
      ? [chosen]
      : range(classCount).flatMap((next) => (chosen.includes(next) ? [] : extend([...chosen, next])));
  const matchings = extend([]);
  return matchings[argMax(matchings.map((matching) => sum(matching.map((match, cluster) => counts[cluster][match]))))];
}
