import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { InputError } from '../../native/input-error';
import { seededRandom } from '../../native/statistics/random';
import { range, sum } from '../../native/statistics/summary';

const MOST_BYTES = 1e9;
const SURFACE_POINTS = 200_000;

/** Points spread evenly over a binary or text STL, which is taken to be in mm. */
export async function readSurface(path: string): Promise<Float32Array> {
  if ((await stat(path)).size > MOST_BYTES)
    throw new InputError(`${basename(path)} is over the limit of 1 GB. Export a coarser surface.`);
  const bytes = await readFile(path);
  const isWhole =
    bytes.length >= 84 &&
    (bytes.length >= 84 + 50 * bytes.readUInt32LE(80) ||
      /^\W*solid[^]*endsolid/i.test(bytes.toString('latin1', 0, 20) + bytes.toString('latin1', bytes.length - 400)));
  const corners = isWhole && new STLLoader().parse(new Uint8Array(bytes).buffer).getAttribute('position').array;
  // The loader passes over a vertex that it cannot read, which would shift every later triangle.
  const points = corners && corners.length % 9 === 0 && sampleTriangles(corners as Float32Array);
  if (!points || points.length === 0) throw new InputError(`${basename(path)} is cut short, or is not an STL file.`);
  return points;
}

export function sampleTriangles(corners: Float32Array): Float32Array {
  const areas = new Float64Array(corners.length / 9).map((_, triangle) => {
    const side = (to: number, axis: number): number =>
      corners[9 * triangle + 3 * to + (axis % 3)] - corners[9 * triangle + (axis % 3)];
    return (
      Math.hypot(
        ...range(3).map((axis) => side(1, axis + 1) * side(2, axis + 2) - side(1, axis + 2) * side(2, axis + 1)),
      ) || 0
    );
  });
  const perPoint = sum(areas) / SURFACE_POINTS;
  const random = seededRandom(1);
  const points: number[] = [];
  for (let triangle = 0, owed = 0; triangle < areas.length && perPoint > 0; triangle++) {
    for (owed += areas[triangle] / perPoint; owed >= 1; owed--) {
      const [root, along] = [Math.sqrt(random()), random()];
      for (let at = 9 * triangle; at < 9 * triangle + 3; at++)
        points.push((1 - root) * corners[at] + root * (1 - along) * corners[at + 3] + root * along * corners[at + 6]);
    }
  }
  return Float32Array.from(points);
}

export function stlText(corners: Float32Array): string {
  const vertex = (at: number): string => `vertex ${corners.subarray(at, at + 3).join(' ')}\n`;
  const facets = range(corners.length / 9).map(
    (i) =>
      `facet normal 0 0 0\nouter loop\n${vertex(9 * i)}${vertex(9 * i + 3)}${vertex(9 * i + 6)}endloop\nendfacet\n`,
  );
  return `solid simulated\n${facets.join('')}endsolid simulated\n`;
}
