import type { Mat } from '@techstark/opencv-js';
import type { OpenCv } from './opencv';

/** OpenCV's measures of an outer contour, in pixels. The contour joins pixel centres, so it is half a pixel inside. */
export interface ContourFeatures {
  area: number;
  perimeter: number;
  /** Contour area over hull area; 1 for a line or a point. */
  solidity: number;
  /** The depth of each convexity defect. */
  depths: number[];
  /** The corners of the convex hull, as x, y pairs. */
  hull: number[];
}

/** Returns a measuring function that reuses its matrices, since making one costs more than measuring a small pore. */
export function contourMeasurer(cv: OpenCv): (corners: number[]) => ContourFeatures {
  const [contour, hullIndices, defects] = [new cv.Mat(), new cv.Mat(), new cv.Mat()];
  const integers = (mat: Mat): Int32Array => mat.data32S;
  return (corners) => {
    contour.create(corners.length / 2, 1, cv.CV_32SC2 as number);
    integers(contour).set(corners);
    const area = cv.contourArea(contour, false);
    const perimeter = cv.arcLength(contour, true);
    cv.convexHull(contour, hullIndices, false, false);
    const indices = integers(hullIndices);
    const hull: number[] = [];
    for (let i = 0; i < indices.length; i++) hull.push(corners[2 * indices[i]], corners[2 * indices[i] + 1]);
    const hullArea = polygonArea(hull);

    const depths: number[] = [];
    if (indices.length >= 3 && corners.length > 6) {
      // A contour that touches itself can leave the indices out of order, which OpenCV refuses.
      indices.sort();
      cv.convexityDefects(contour, hullIndices, defects);
      const found = integers(defects);
      for (let i = 3; i < found.length; i += 4) depths.push(found[i] / 256);
    }
    return { area, perimeter, solidity: hullArea > 0 ? area / hullArea : 1, depths, hull };
  };
}

function polygonArea(corners: number[]): number {
  let twice = 0;
  for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
    twice += corners[j] * corners[i + 1] - corners[i] * corners[j + 1];
  }
  return Math.abs(twice) / 2;
}
