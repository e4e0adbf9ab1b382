import type { BuiltInClass } from '../learning/classes';
import type { Point } from '../imaging/rasterise';
import type { Random } from '../statistics/random';
import { range } from '../statistics/summary';

const CORNERS = 96;

/** Equivalent diameters in µm, and how elongated and ragged each class is. */
const LOOKS: Record<BuiltInClass, { diameterUm: Point; stretch: Point; ragged: number }> = {
  process_pore: { diameterUm: [4, 15], stretch: [1, 1.25], ragged: 0.02 },
  keyhole: { diameterUm: [28, 90], stretch: [1, 1.4], ragged: 0.05 },
  lack_of_fusion: { diameterUm: [28, 120], stretch: [2.5, 6], ragged: 0.33 },
};

/** The outline of a simulated defect round the origin, in µm. */
export function simulatedOutline(kind: BuiltInClass, random: Random): Point[] {
  const between = ([low, high]: Point): number => low * (high / low) ** random();
  const { diameterUm, stretch, ragged } = LOOKS[kind];
  const radius = between(diameterUm) / 2;
  const elongation = Math.sqrt(between(stretch));
  const waves = range(6).map((i) => ({
    lobes: i + 2,
    size: (ragged * (0.5 + random())) / Math.sqrt(i + 1),
    phase: 7 * random(),
  }));
  // Lack of fusion lies roughly along the layers.
  const tilt = (random() - 0.5) * (kind === 'lack_of_fusion' ? 1.2 : Math.PI);
  const bend = (ragged * (random() - 0.5)) / radius;
  return range(CORNERS).map((corner) => {
    const angle = (2 * Math.PI * corner) / CORNERS;
    const reach =
      radius *
      Math.exp(
        waves.reduce(
          (total, { lobes, size, phase }) => total + size * Math.cos(lobes * angle + phase),
          -ragged * ragged,
        ),
      );
    const x = reach * Math.cos(angle) * elongation;
    const y = (reach * Math.sin(angle)) / elongation + bend * x * x;
    return [x * Math.cos(tilt) - y * Math.sin(tilt), x * Math.sin(tilt) + y * Math.cos(tilt)];
  });
}

/** An outline in µm, placed on a pixel grid. */
export function placeOutline(outline: Point[], [xPx, yPx]: Point, umPerPx: number): Point[] {
  return outline.map(([x, y]) => [xPx + x / umPerPx, yPx + y / umPerPx]);
}
