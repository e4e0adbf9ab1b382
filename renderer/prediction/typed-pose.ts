import { range } from '../../native/statistics/summary';
import { bestFit, transformed, type Transform } from '../../native/volume/transform';
import { figure, typedNumber } from '../../native/wording';

function rowsOf(text: string, width: number): number[][] {
  const rows = text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) =>
      line
        .trim()
        .split(/,?[\s;]+|,(?=.*\.)/)
        .map(typedNumber),
    );
  const bad = rows.findIndex((row) => row.length !== width || row.some(Number.isNaN));
  if (bad >= 0) throw new Error(`Line ${bad + 1} must hold ${width} numbers, with spaces between them.`);
  return rows;
}

/** Three rows of a rotation, or a mirroring, each followed by a shift in mm. */
export function parseTransform(text: string): Transform {
  const rows = rowsOf(text, 4).slice(0, 3);
  const keepsLengths =
    rows.length === 3 &&
    rows.every((a, i) =>
      rows.every((b, j) => Math.abs(range(3).reduce((total, k) => total + a[k] * b[k], 0) - Number(i === j)) < 0.01),
    );
  if (!keepsLengths) throw new Error('Give three lines whose first three columns form a rotation.');
  return rows.flat();
}

/** Each line is a point in the scan and then the same point in the build. */
export function fitLandmarks(text: string): Transform {
  const rows = rowsOf(text, 6);
  const [from, to] = [0, 3].map((first) => Float64Array.from(rows.flatMap((row) => row.slice(first, first + 3))));
  const transform = rows.length >= 3 && bestFit(from, to);
  if (!transform) throw new Error('Give at least three landmarks that are not in one line.');
  const moved = transformed(transform, from);
  const misses = rows.map((_, i) => Math.hypot(...range(3).map((axis) => moved[3 * i + axis] - to[3 * i + axis])));
  if (Math.max(...misses) > 0.5)
    throw new Error(
      `Landmark ${misses.indexOf(Math.max(...misses)) + 1} is ${figure(Math.max(...misses), 2)} mm from where the others put it. Check it.`,
    );
  return transform;
}
