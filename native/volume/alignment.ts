// Brings a CT surface onto a part's outermost exposures. Only shapes are compared, and never pores or signals.
import { InputError } from '../input-error';
import { buildIndex, findNeighbours } from '../learning/neighbour-index';
import { concatenate, type Parallel } from '../parallel';
import { seededRandom } from '../statistics/random';
import { argMax, mean, median, range } from '../statistics/summary';
import { figure } from '../wording';
import { smallestBox } from './bounding-box';
import { bestFit, chain, degreesBetween, inverse, transformed, turn, type Transform } from './transform';

const SWEEP_DEG = 5;
const DISTINCT_DEG = 12;
const MOST_CANDIDATES = 24;
/** The 24 ways to set a box on itself. */
const BOX_TURNS = [
  [0, 0],
  [0, 90],
  [0, 180],
  [0, 270],
  [1, 90],
  [1, 270],
].flatMap(([axis, degrees]) => range(4).map((quarter) => chain(turn(axis, degrees), turn(2, 90 * quarter))));

export interface Pose {
  transform: Transform;
  /** The root mean square distance from the CT surface to the exposures. */
  residualMm: number;
  /** The share of the CT surface that lies far from any exposure. */
  misfit: number;
}

export interface Alignment {
  /** The best pose, and then every other that fits as well. More than one means that symmetry leaves it open. */
  poses: Pose[];
  /** How many orientations the bounding box alone allowed; Infinity round a cylinder's axis. */
  openByBox: number;
}

export function sampled(points: Float32Array, count: number): Float32Array {
  const random = seededRandom(count);
  if (points.length <= 3 * count) return points;
  const starts = range(count).map(() => 3 * Math.floor((random() * points.length) / 3));
  return new Float32Array(3 * count).map((_, i) => points[starts[Math.floor(i / 3)] + (i % 3)]);
}

/** Distances from points to the nearest of a fixed cloud. */
export class Target {
  private readonly index;

  constructor(
    private readonly points: Float32Array,
    private readonly parallel: Parallel,
  ) {
    this.index = buildIndex({ data: points, rows: points.length / 3, columns: 3 });
  }

  /** The distances of the same points under each transform. */
  async distances(source: Float32Array, transforms: Transform[]): Promise<Float32Array[]> {
    const { squaredDistances } = await this.nearest(
      concatenate(
        Float32Array,
        transforms.map((transform) => transformed(transform, source)),
      ),
    );
    return transforms.map((_, i) =>
      squaredDistances.subarray((i * source.length) / 3, ((i + 1) * source.length) / 3).map(Math.sqrt),
    );
  }

  /** Iterative closest points. */
  async refine(source: Float32Array, transform: Transform, rounds: number): Promise<Transform> {
    for (let round = 0; round < rounds; round++) {
      const { rows } = await this.nearest(transformed(transform, source));
      transform =
        bestFit(
          source,
          source.map((_, i) => this.points[3 * rows[Math.floor(i / 3)] + (i % 3)]),
        ) ?? transform;
    }
    return transform;
  }

  private nearest(data: Float32Array): ReturnType<typeof findNeighbours> {
    return findNeighbours(this.index, { data, rows: data.length / 3, columns: 3 }, 1, this.parallel);
  }
}

export const rootMeanSquare = (distances: Float32Array): number =>
  Math.sqrt(mean(distances.map((distance) => distance * distance)));

export async function align(surface: Float32Array, skin: Float32Array, parallel: Parallel): Promise<Alignment> {
  const [ours, theirs] = [surface, skin].map((points) => smallestBox(sampled(points, 30_000)));
  const fitting = BOX_TURNS.filter((boxTurn) =>
    transformed(boxTurn, Float64Array.from(ours.sides)).every(
      (side, axis) => Math.abs(Math.abs(side) - theirs.sides[axis]) < 0.5 + 0.12 * theirs.sides[axis],
    ),
  );
  if (fitting.length === 0) {
    const size = (sides: number[]): string =>
      sides
        .toSorted((a, b) => a - b)
        .map((side) => figure(side))
        .join(' × ');
    throw new InputError(
      `The scanned surface is ${size(ours.sides)} mm and the part ${size(theirs.sides)} mm. Check the part and the units, or use landmarks.`,
    );
  }
  const target = new Target(skin, parallel);
  const [few, some, many] = [1000, 4000, 30_000].map((count) => sampled(surface, count));
  const roundAxis = theirs.roundAxes.at(0);
  const spun = (transform: Transform, degrees: number): Transform =>
    roundAxis === undefined
      ? transform
      : chain(transform, theirs.frame, turn(roundAxis, degrees), inverse(theirs.frame));
  const lowest = async (source: Float32Array, transforms: Transform[]): Promise<Transform> =>
    transforms[argMax((await target.distances(source, transforms)).map((distances) => -rootMeanSquare(distances)))];

  const candidates: Transform[] = [];
  // Round a cylinder's axis the box's quarter turns are all one, and the whole circle is searched instead.
  const starts = fitting.filter(
    (boxTurn, i) =>
      roundAxis === undefined ||
      !fitting
        .slice(0, i)
        .some((earlier) =>
          range(3).every((k) => Math.abs(earlier[4 * roundAxis + k] - boxTurn[4 * roundAxis + k]) < 0.01),
        ),
  );
  for (const boxTurn of starts) {
    const rough = await target.refine(few, chain(ours.frame, boxTurn, inverse(theirs.frame)), 20);
    candidates.push(
      roundAxis === undefined
        ? rough
        : await lowest(
            some,
            range(360 / SWEEP_DEG).map((step) => spun(rough, SWEEP_DEG * step)),
          ),
    );
  }
  let best = await target.refine(some, await lowest(many, candidates), 40);
  const [ownDistances] = await target.distances(many, [best]);
  const far = Math.max(0.15, 3 * median(ownDistances));
  if (roundAxis !== undefined) {
    // Only the feature that breaks the symmetry can tell the angle, so the search looks at it alone.
    const [elsewhere] = await target.distances(surface, [spun(best, 180)]);
    const feature = sampled(
      surface.filter((_, i) => elsewhere[Math.floor(i / 3)] > far),
      4000,
    );
    for (const step of feature.length > 0 ? [1, 0.1] : [])
      best = await lowest(
        feature,
        range(21).map((i) => spun(best, step * (i - 10))),
      );
    candidates.push(...[90, 180, 270].map((degrees) => spun(best, degrees)));
  }

  const rivals = candidates
    .filter((candidate) => degreesBetween(candidate, best) > DISTINCT_DEG)
    .slice(0, MOST_CANDIDATES);
  const poses = (await target.distances(many, [best, ...rivals])).map((distances, i) => ({
    transform: i === 0 ? best : rivals[i - 1],
    residualMm: rootMeanSquare(distances),
    misfit: distances.filter((distance) => distance > far).length / distances.length,
  }));
  return {
    poses: poses.filter(({ misfit }) => misfit <= 1.5 * poses[0].misfit + 0.001),
    openByBox: roundAxis === undefined ? fitting.length : Infinity,
  };
}
