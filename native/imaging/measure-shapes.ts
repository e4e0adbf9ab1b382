import type { Parallel } from '../parallel';
import { fillHoles, shapeAt, shapeCount, shapePieces, type Shapes } from './components';
import { outerContour } from './contour';
import { contourFeatures } from './contour-features';
import { boundaryOf, feretDiameters, momentsOf } from './geometry';
import { emptyMeasurements, joinMeasurements, MEASURE_NAMES, MEASURES, type Measurements } from './measures';
import { areaOf, boundsOf, rescale, type Runs } from './runs';
import { thicknessOf } from './thickness';

/** Measures connected shapes. `aspect` is a pixel's height over its width. */
export async function measureShapes(shapes: Shapes, aspect: number, parallel: Parallel): Promise<Measurements> {
  const parts = await parallel(
    'measureSlice',
    shapePieces(shapes).map((piece) => ({ shapes: piece, aspect })),
  );
  return joinMeasurements(parts);
}

export function measureSlice({ shapes, aspect }: { shapes: Shapes; aspect: number }): Measurements {
  const table = emptyMeasurements(shapeCount(shapes));
  // Oblong pixels are redrawn square along their coarser side, so that a round pore measures round.
  const [stretchX, stretchY] = [Math.max(1, 1 / aspect), Math.max(1, aspect)];
  for (let row = 0; row < shapeCount(shapes); row++) {
    const shape = shapeAt(shapes, row);
    measureInto(table, row, aspect === 1 ? shape : rescale(shape, stretchX, stretchY));
    if (aspect !== 1) undoStretch(table, row, shape, stretchX, aspect);
  }
  return table;
}

function measureInto(table: Measurements, row: number, shape: Runs): void {
  const box = boundsOf(shape);
  const moments = momentsOf(shape);
  const boundary = boundaryOf(shape, moments.area);
  const filled = boundary.holes > 0 ? fillHoles(shape) : shape;
  const filledArea = boundary.holes > 0 ? areaOf(filled) : moments.area;
  const { perimeter } = boundary.holes > 0 ? boundaryOf(filled, filledArea) : boundary;
  const contour = contourFeatures(outerContour(shape, box));
  const feret = feretDiameters(contour.hull);
  const thickness = thicknessOf(shape, box, moments.area);

  let [depthSum, deepest, second] = [0, 0, 0];
  for (const depth of contour.depths) {
    depthSum += depth;
    second = Math.max(second, Math.min(depth, deepest));
    deepest = Math.max(deepest, depth);
  }

  table.xPx[row] = moments.x;
  table.yPx[row] = moments.y;
  table.areaPx[row] = table.area[row] = moments.area;
  table.filledArea[row] = filledArea;
  table.diameter[row] = 2 * Math.sqrt(moments.area / Math.PI);
  table.sqrtArea[row] = Math.sqrt(filledArea);
  table.feretMax[row] = feret.max;
  table.feretMin[row] = feret.min;
  table.thickness[row] = thickness.largest;
  table.aspectRatio[row] = moments.major / moments.minor;
  table.circularity[row] = Math.min(1, (4 * Math.PI * filledArea) / (perimeter * perimeter));
  table.orientation[row] = moments.orientationDeg;
  table.holes[row] = boundary.holes;
  table.solidity[row] = contour.solidity;
  table.contourArea[row] = contour.area;
  table.contourPerimeter[row] = contour.perimeter;
  table.convexityDensity[row] = contour.area > 0 ? (100 * contour.depths.length) / contour.area : 0;
  table.convexityDepth[row] = depthSum / Math.max(1, contour.depths.length);
  table.deepestDent[row] = deepest;
  table.secondDent[row] = second;
  table.meanDepth[row] = thickness.meanDepth;
  table.ridgeLength[row] = thickness.ridgeLength;
  table.ridgeThickness[row] = thickness.ridgeMean;
  table.thicknessSpread[row] = thickness.ridgeDeviation;
  table.spread[row] = moments.hu1;
  table.triangularity[row] = moments.hu3;
  table.lopsidedness[row] = moments.hu4;
}

/** Back to units of a pixel's width. Areas and the centroid come from the pixels as they are. */
function undoStretch(table: Measurements, row: number, shape: Runs, stretchX: number, aspect: number): void {
  for (const name of MEASURE_NAMES) table[name][row] /= stretchX ** MEASURES[name].dimension;
  const { x, y, area } = momentsOf(shape);
  table.xPx[row] = x;
  table.yPx[row] = y;
  table.areaPx[row] = area;
  table.area[row] = area * aspect;
  table.filledArea[row] = areaOf(fillHoles(shape)) * aspect;
  table.diameter[row] = 2 * Math.sqrt(table.area[row] / Math.PI);
  table.sqrtArea[row] = Math.sqrt(table.filledArea[row]);
}
