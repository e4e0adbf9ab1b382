import { range } from '../statistics/summary';
import { addTo, dot } from '../statistics/vectors';

/** Eigenvalues in descending order, with a unit vector for each. */
interface Eigenpairs {
  values: number[];
  vectors: Float64Array[];
}

/** Of a symmetric matrix, given as rows: Householder reflections to tridiagonal form, then implicit QR steps. */
export function symmetricEigen(matrix: ArrayLike<number>[]): Eigenpairs {
  const size = matrix.length;
  const rows = matrix.map((row) => Float64Array.from(row));
  const basis = range(size).map((i) => new Float64Array(size).fill(1, i, i + 1));
  for (let column = 0; column < size - 2; column++) reflect(rows, basis, column);
  const diagonal = rows.map((row, i) => row[i]);
  const beside = rows.map((row, i) => row[i + 1] ?? 0);

  const scale = Math.max(...diagonal.map(Math.abs), ...beside.map(Math.abs));
  const isZero = (i: number): boolean => !(Math.abs(beside[i]) > 1e-15 * scale);
  for (let last = size - 1; last > 0;) {
    if (isZero(last - 1)) {
      last--;
      continue;
    }
    let first = last - 1;
    while (first > 0 && !isZero(first - 1)) first--;
    chaseBulge(diagonal, beside, basis, first, last);
  }
  const order = range(size).sort((a, b) => diagonal[b] - diagonal[a]);
  return { values: order.map((i) => diagonal[i]), vectors: order.map((i) => basis[i]) };
}

/** Zeroes a column below its subdiagonal. */
function reflect(rows: Float64Array[], basis: Float64Array[], column: number): void {
  const normal = rows[column].slice().fill(0, 0, column + 1);
  normal[column + 1] += (normal[column + 1] < 0 ? -1 : 1) * Math.sqrt(dot(normal, normal));
  const squared = dot(normal, normal);
  if (squared === 0) return;
  const image = Float64Array.from(rows, (row) => (2 * dot(row, normal)) / squared);
  addTo(image, normal, -dot(normal, image) / squared);
  const combined = new Float64Array(rows.length);
  for (let i = column; i < rows.length; i++) {
    addTo(addTo(rows[i], image, -normal[i]), normal, -image[i]);
    addTo(combined, basis[i], normal[i]);
  }
  for (let i = column + 1; i < rows.length; i++) addTo(basis[i], combined, (-2 * normal[i]) / squared);
}

/** One QR step with Wilkinson's shift on an unreduced block. */
function chaseBulge(diagonal: number[], beside: number[], basis: Float64Array[], first: number, last: number): void {
  const half = (diagonal[last - 1] - diagonal[last]) / 2;
  const shift =
    diagonal[last] - beside[last - 1] ** 2 / (half + (half < 0 ? -1 : 1) * Math.hypot(half, beside[last - 1]));
  let [x, bulge] = [diagonal[first] - shift, beside[first]];
  for (let i = first; i < last; i++) {
    const length = Math.hypot(x, bulge);
    const [cos, sin] = length > 0 ? [x / length, bulge / length] : [1, 0];
    if (i > first) beside[i - 1] = length;
    const [a, b, c] = [diagonal[i], beside[i], diagonal[i + 1]];
    diagonal[i] = cos * cos * a + 2 * cos * sin * b + sin * sin * c;
    diagonal[i + 1] = sin * sin * a - 2 * cos * sin * b + cos * cos * c;
    x = beside[i] = cos * sin * (c - a) + (cos * cos - sin * sin) * b;
    if (i + 1 < last) {
      bulge = sin * beside[i + 1];
      beside[i + 1] *= cos;
    }
    const [upper, lower] = [basis[i], basis[i + 1]];
    for (let j = 0; j < upper.length; j++) {
      const value = upper[j];
      upper[j] = cos * value + sin * lower[j];
      lower[j] = cos * lower[j] - sin * value;
    }
  }
}
