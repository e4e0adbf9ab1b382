import { addTo, dot } from '../statistics/vectors';

const MEMORY = 10;
const MOST_TRIALS = 20;
/** The Wolfe conditions: enough of a fall, and a slope that has flattened. */
const SUFFICIENT_FALL = 1e-4;
const FLATTER_SLOPE = 0.9;
const GRADIENT_TOLERANCE = 1e-6;

export interface Evaluation {
  loss: number;
  gradient: Float64Array;
}

/** Limited-memory BFGS. It stops early only where the gradient vanishes or no step lowers the loss. */
export async function minimise(
  evaluate: (point: Float64Array) => Promise<Evaluation>,
  start: Float64Array,
  iterations: number,
): Promise<Float64Array> {
  let point = start;
  let here = await evaluate(point);
  let steps: { moved: Float64Array; turned: Float64Array; curvature: number }[] = [];
  for (let iteration = 0; iteration < iterations; iteration++) {
    if (here.gradient.every((value) => Math.abs(value) < GRADIENT_TOLERANCE)) break;
    const direction = here.gradient.map((value) => -value);
    const shares = steps.map(() => 0);
    for (let i = steps.length - 1; i >= 0; i--) {
      shares[i] = dot(steps[i].moved, direction) / steps[i].curvature;
      addTo(direction, steps[i].turned, -shares[i]);
    }
    const last = steps.at(-1);
    const scale = last
      ? last.curvature / dot(last.turned, last.turned)
      : 1 / Math.max(1, Math.sqrt(dot(direction, direction)));
    addTo(direction, direction, scale - 1);
    steps.forEach(({ moved, turned, curvature }, i) =>
      addTo(direction, moved, shares[i] - dot(turned, direction) / curvature),
    );

    const found = await searchLine(evaluate, point, here, direction);
    if (!found) {
      if (steps.length === 0) break;
      steps = [];
      continue;
    }
    const moved = addTo(found.point.slice(), point, -1);
    const turned = addTo(found.gradient.slice(), here.gradient, -1);
    const curvature = dot(moved, turned);
    if (curvature > 0) steps = [...steps.slice(1 - MEMORY), { moved, turned, curvature }];
    [point, here] = [found.point, found];
  }
  return point;
}

/** Doubles a step that is too short and bisects one that is too long. Null where nothing lowers the loss. */
async function searchLine(
  evaluate: (point: Float64Array) => Promise<Evaluation>,
  from: Float64Array,
  here: Evaluation,
  direction: Float64Array,
): Promise<(Evaluation & { point: Float64Array }) | null> {
  const slope = dot(here.gradient, direction);
  let [tooShort, tooLong, length] = [0, Infinity, 1];
  let best = null;
  for (let trial = 0; trial < MOST_TRIALS && slope < 0; trial++) {
    const point = addTo(from.slice(), direction, length);
    const there = await evaluate(point);
    if (there.loss < here.loss + SUFFICIENT_FALL * length * slope) {
      best = { ...there, point };
      if (dot(there.gradient, direction) >= FLATTER_SLOPE * slope) break;
      tooShort = length;
    } else {
      tooLong = length;
    }
    length = tooLong === Infinity ? 2 * length : (tooShort + tooLong) / 2;
  }
  return best;
}
