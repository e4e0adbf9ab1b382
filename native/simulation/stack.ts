import { normal, seededRandom, type Random } from '../statistics/random';

type Vector = [number, number, number];

/** An ellipsoid in voxels, flattened along its normal. A flattening of 1 is a sphere. */
export interface SimulatedPore {
  centre: Vector;
  radius: number;
  flattening: number;
  normal: Vector;
}

export interface StackSettings {
  side: number;
  slices: number;
  pores: SimulatedPore[];
  noise: number;
}

const [AIR, METAL] = [12_000, 42_000];

function randomDirection(random: Random): Vector {
  const vector = [normal(random), normal(random), normal(random)];
  return vector.map((value) => value / Math.hypot(...vector)) as Vector;
}

export function poreVolume({ radius, flattening }: SimulatedPore): number {
  return (4 * Math.PI * radius ** 3) / (3 * flattening);
}

/** Up to `count` spheres and 4:1 discs inside the cylinder, none touching another. */
export function scatterPores(
  side: number,
  slices: number,
  count: number,
  radii: [number, number],
  seed: number,
): SimulatedPore[] {
  const random = seededRandom(seed);
  const pores: SimulatedPore[] = [];
  for (let tries = 0; pores.length < count && tries < 30 * count; tries++) {
    const flattening = random() < 0.5 ? 1 : 4;
    const radius = (radii[0] + (radii[1] - radii[0]) * random() ** 2) * Math.sqrt(flattening);
    const centre: Vector = [side * random(), side * random(), radius + 3 + (slices - 2 * radius - 6) * random()];
    const isApart = pores.every(
      (other) =>
        Math.hypot(other.centre[0] - centre[0], other.centre[1] - centre[1], other.centre[2] - centre[2]) >
        other.radius + radius + 3,
    );
    if (isApart && Math.hypot(centre[0] - side / 2, centre[1] - side / 2) < 0.42 * side - radius - 3)
      pores.push({ centre, radius, flattening, normal: randomDirection(random) });
  }
  return pores;
}

/** Returns a maker of the 16-bit slices of a simulated cylinder, with partial-volume edges and a black surround. */
export function stackSimulator({ side, pores, noise }: StackSettings): (z: number) => Uint16Array {
  const random = seededRandom(side);
  const grain = Float32Array.from({ length: 65_536 + side }, () => noise * normal(random));
  const covered = (distance: number): number => Math.min(1, Math.max(0, 0.5 - distance));
  const fromAxis = new Float32Array(side * side).map((_, i) =>
    Math.hypot((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2),
  );
  const solid = fromAxis.map((distance) => covered(distance - 0.42 * side));
  return (z) => {
    const metal = solid.slice();
    for (const {
      centre,
      radius,
      flattening,
      normal: [nx, ny, nz],
    } of pores) {
      const dz = z + 0.5 - centre[2];
      for (let y = Math.floor(centre[1] - radius - 1); Math.abs(dz) < radius + 1 && y < centre[1] + radius + 1; y++) {
        for (let x = Math.floor(centre[0] - radius - 1); x < centre[0] + radius + 1; x++) {
          const [dx, dy] = [x + 0.5 - centre[0], y + 0.5 - centre[1]];
          const along = dx * nx + dy * ny + dz * nz;
          const across = Math.max(0, dx * dx + dy * dy + dz * dz - along * along);
          const stretched = Math.sqrt(across + (flattening * along) ** 2);
          metal[y * side + x] -= covered(
            ((stretched - radius) * stretched) / (Math.sqrt(across + (flattening ** 2 * along) ** 2) || 1),
          );
        }
      }
    }
    const slice = new Uint16Array(side * side);
    for (let y = 0; y < side; y++) {
      const offset = Math.floor(65_536 * random());
      for (let x = 0, i = y * side; x < side; x++, i++)
        slice[i] =
          fromAxis[i] > side / 2
            ? 0
            : Math.min(65_535, Math.max(1, AIR + (METAL - AIR) * metal[i] + grain[offset + x]));
    }
    return slice;
  };
}
