import { kernels, reserve } from '../simd/kernels';
import { boxHeight, boxWidth, type Box } from './image';
import { boundsOf, rescale, type Runs } from './runs';

/** Shapes beyond these are measured on a coarser grid, which keeps time and memory in step with their outline. */
const LARGEST_BOX_PX = 4_000_000;
const LARGEST_AREA_PX = 250_000;
const MARGIN_COLUMNS = 4;

/** From the Euclidean distance transform, in pixels. A disc's or a strip's thickness is its width. */
interface Thickness {
  /** The diameter of the largest inscribed circle. */
  largest: number;
  /** The mean distance to the outside. */
  meanDepth: number;
  /** Pixels on the medial ridge. */
  ridgeLength: number;
  ridgeMean: number;
  ridgeDeviation: number;
}

export function thicknessOf(shape: Runs, box: Box, areaPx: number): Thickness {
  const coarsening = Math.ceil(
    Math.sqrt(Math.max((boxWidth(box) * boxHeight(box)) / LARGEST_BOX_PX, areaPx / LARGEST_AREA_PX)),
  );
  if (coarsening > 1) {
    shape = rescale(shape, 1 / coarsening, 1 / coarsening);
    box = boundsOf(shape);
  }
  const stride = boxWidth(box) + 2 * MARGIN_COLUMNS;
  const rows = boxHeight(box) + 2;
  const runsAt = 1024 + 64;
  const heightsAt = runsAt + 4 * shape.length;
  const distancesAt = heightsAt + 4 * stride * rows;
  const { integers, doubles } = reserve(distancesAt + 4 * stride * rows + 64);
  for (let i = 0, at = runsAt / 4; i < shape.length; i += 3, at += 3) {
    integers[at] = shape[i] - box.top + 1;
    integers[at + 1] = shape[i + 1] - box.left + MARGIN_COLUMNS;
    integers[at + 2] = shape[i + 2] - box.left + MARGIN_COLUMNS;
  }
  kernels.distanceStatistics(runsAt, heightsAt, stride, rows, heightsAt, distancesAt, 1024);
  const out = 1024 / 8;
  const ridgeCount = doubles[out + 2];
  const ridgeMean = ridgeCount > 0 ? doubles[out + 3] / ridgeCount : 0;
  const ridgeVariance = ridgeCount > 0 ? doubles[out + 4] / ridgeCount - ridgeMean * ridgeMean : 0;
  // Distances run between pixel centres, and so overshoot the boundary by half a pixel on each side.
  return {
    largest: Math.max(1, (2 * doubles[out] - 1) * coarsening),
    meanDepth: (doubles[out + 1] * coarsening ** 3) / areaPx,
    ridgeLength: ridgeCount * coarsening,
    ridgeMean: Math.max(1, (2 * ridgeMean - 1) * coarsening),
    ridgeDeviation: 2 * Math.sqrt(Math.max(0, ridgeVariance)) * coarsening,
  };
}
