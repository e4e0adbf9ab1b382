// The voxel paper's experiment, simulated: marked pillars built under three gas flows.
import { mix, normal, seededRandom, type Random } from '../statistics/random';
import { range } from '../statistics/summary';
import { chain, fromQuaternion, shift, type Transform } from '../volume/transform';

export const PAPER_EXPERIMENT = {
  builds: 3,
  pillars: 17,
  diameterMm: 10,
  heightMm: 25,
  layerUm: 60,
  /** Multiplies the distances between exposures, for smaller files. */
  coarseness: 1,
  /** How pores are tied to the signals: not at all, through the build alone, or through their local mean or spread. */
  link: 'spread' as 'none' | 'build' | 'mean' | 'spread',
  strength: 1,
  isMarked: true,
  seed: 1,
};
export type Experiment = typeof PAPER_EXPERIMENT;

export const HATCH = { powerW: 200, pointDistanceUm: 60, hatchUm: 95, exposureUs: 70 };
export const BORDER = { powerW: 160, pointDistanceUm: 45, hatchUm: 60, exposureUs: 40 };
export const GAS_FLOWS = ['26', '31', '36'];
const MARK_HEIGHT_MM = 0.6;
const UNSTABLE_SHARE = 0.15;

/** A solid as its cross-sections: convex polygons, each from one height to another. */
type Prism = { corners: [number, number][]; bottom: number; top: number };

export function pillarCentre({ diameterMm }: Experiment, pillar: number): [number, number] {
  return [((pillar % 5) - 2) * (diameterMm + 4), (Math.floor(pillar / 5) - 2) * (diameterMm + 4)];
}

export function rectangle(left: number, front: number, right: number, back: number): Prism['corners'] {
  return [
    [left, front],
    [right, front],
    [right, back],
    [left, back],
  ];
}

/** A cylinder with an L on its top, which shows which way it stood. */
export function pillarSolid(experiment: Experiment, pillar: number): Prism[] {
  const [[x, y], r, top] = [pillarCentre(experiment, pillar), experiment.diameterMm / 2, experiment.heightMm];
  const circle = range(96).map((i): [number, number] => [
    x + r * Math.cos((i * Math.PI) / 48),
    y + r * Math.sin((i * Math.PI) / 48),
  ]);
  const marks = [
    rectangle(x - 0.6 * r, y - 0.6 * r, x + 0.6 * r, y - 0.25 * r),
    rectangle(x - 0.6 * r, y - 0.25 * r, x - 0.25 * r, y + 0.3 * r),
  ];
  return [
    { corners: circle, bottom: 0, top },
    ...(experiment.isMarked ? marks.map((corners) => ({ corners, bottom: top, top: top + MARK_HEIGHT_MM })) : []),
  ];
}

export function layerCount({ heightMm, layerUm, isMarked }: Experiment): number {
  return Math.floor((1000 * (heightMm + (isMarked ? MARK_HEIGHT_MM : 0))) / layerUm + 1e-9);
}

/** Calls `expose` for the border and the hatch of one layer of a solid. The hatch turns by 67° a layer. */
export function scanLayer(
  solid: Prism[],
  layer: number,
  { layerUm, coarseness }: Pick<Experiment, 'layerUm' | 'coarseness'>,
  expose: (x: number, y: number, isBorder: boolean) => void,
): void {
  const z = (layer * layerUm) / 1000;
  const [cos, sin] = [Math.cos((layer * 67 * Math.PI) / 180), Math.sin((layer * 67 * Math.PI) / 180)];
  const [along, across] = [HATCH.pointDistanceUm, HATCH.hatchUm].map((um) => (um * coarseness) / 1000);
  for (const { corners } of solid.filter(({ bottom, top }) => z > bottom + 1e-9 && z <= top + 1e-9)) {
    const edges = corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);
    for (const [[x0, y0], [x1, y1]] of edges) {
      const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / along);
      for (let step = 0; step < steps; step++)
        expose(x0 + ((x1 - x0) * step) / steps, y0 + ((y1 - y0) * step) / steps, true);
    }
    const turned = edges.map((ends) => ends.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]));
    const sides = turned.map(([[, v]]) => v);
    for (let v = Math.min(...sides) + across / 2; v < Math.max(...sides); v += across) {
      const cuts = turned.flatMap(([[u0, v0], [u1, v1]]) =>
        v0 <= v !== v1 <= v ? [u0 + ((u1 - u0) * (v - v0)) / (v1 - v0)] : [],
      );
      for (let u = Math.min(...cuts) + along / 2; u < Math.max(...cuts); u += along)
        expose(u * cos - v * sin, u * sin + v * cos, false);
    }
  }
}

/** The melt is unstable in some of the plate's millimetre cubes, and nowhere else. */
function isUnstable({ seed }: Experiment, build: number, x: number, y: number, z: number): boolean {
  return (
    mix(mix(mix(mix(seed * 64 + build) + Math.floor(x)) + Math.floor(y)) + Math.floor(z)) < UNSTABLE_SHARE * 2 ** 32
  );
}

/** LaserVIEW, plasma and melt pool at one exposure. Each build has its own level, and the melt pool drifts across the plate. */
export function signalsAt(
  experiment: Experiment,
  build: number,
  x: number,
  y: number,
  z: number,
  isBorder: boolean,
  random: Random,
): number[] {
  const effect = isUnstable(experiment, build, x, y, z) ? experiment.strength : 0;
  const noise = (): number => (random() + random() - 1) * (1 + (experiment.link === 'spread' ? 0.6 * effect : 0));
  const level = (isBorder ? 0.8 : 1) * (1 + 0.03 * build - (experiment.link === 'mean' ? 0.05 * effect : 0));
  return [
    1200 * level + 40 * noise(),
    Math.min(1023, 800 * level + 150 * noise()),
    600 * level * (1 + 0.0004 * x) + 120 * noise(),
  ];
}

/** A pillar's pores, as rows of x, y, z, volume and voxel-face surface. Four in five are lack of fusion. */
export function pillarPores(experiment: Experiment, build: number, pillar: number): number[][] {
  const { diameterMm, heightMm, link, strength, seed } = experiment;
  const random = seededRandom(mix(seed * 64 + build) + pillar);
  const [centreX, centreY] = pillarCentre(experiment, pillar);
  const usualPerMm3 = link === 'none' ? 0.5 : link === 'build' ? 0.9 / (1 + 2 * build) : 0.2 / (1 + 0.5 * build);
  const mostPerMm3 = usualPerMm3 * (link === 'mean' || link === 'spread' ? 1 + 14 * strength : 1);
  return range(Math.round(mostPerMm3 * Math.PI * (diameterMm / 2) ** 2 * heightMm)).flatMap(() => {
    const [reach, angle, z] = [
      (diameterMm / 2 - 0.05) * Math.sqrt(random()),
      2 * Math.PI * random(),
      0.1 + (heightMm - 0.2) * random(),
    ];
    const [x, y] = [centreX + reach * Math.cos(angle), centreY + reach * Math.sin(angle)];
    if (!isUnstable(experiment, build, x, y, z) && random() > usualPerMm3 / mostPerMm3) return [];
    const volume = (Math.PI / 6) * (0.11 * Math.exp(0.35 * normal(random))) ** 3;
    return [
      [
        x,
        y,
        z,
        volume,
        Math.cbrt(36 * Math.PI * volume ** 2) / (random() < 0.2 ? 0.62 + 0.06 * random() : 0.35 + 0.22 * random()),
      ],
    ];
  });
}

/** From build coordinates to those of a scanner in which the part lay anyhow. */
export function randomPose(random: Random): Transform {
  return chain(fromQuaternion(range(4).map(() => normal(random))), shift(range(3).map(() => 40 * (random() - 0.5))));
}

/** Nine numbers a triangle. Faces where prisms meet stay in, as they do in many real meshes. */
export function trianglesOf(solid: Prism[]): Float32Array {
  return Float32Array.from(
    solid.flatMap(({ corners, bottom, top }) =>
      corners.flatMap((a, i) => {
        const b = corners[(i + 1) % corners.length];
        const caps = [top, ...(bottom === 0 ? [bottom] : [])].flatMap((z) => [...corners[0], z, ...a, z, ...b, z]);
        return [...a, bottom, ...b, bottom, ...b, top, ...a, bottom, ...b, top, ...a, top, ...caps];
      }),
    ),
  );
}
