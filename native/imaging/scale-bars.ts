import { range } from '../statistics/summary';
import { findComponents, shapeAt, shapeCount, splitRegions } from './components';
import { boxesOverlap, boxHeight, boxWidth, growBox, joinBoxes, shortSide, type Box } from './image';
import { areaOf, boundsOf, rowsOf, seek, type Runs } from './runs';

/** A bar's length, as shares of the picture's width. Anything longer is the edge of a specimen. */
const SHORTEST_BAR = 0.03;
const LONGEST_BAR = 0.7;
const SHORTEST_BAR_PX = 40;
const TALLEST_BOX = 0.15;
const TALLEST_LETTER = 0.08;

interface Edge {
  y: number;
  left: number;
  right: number;
}

/**
 * Burnt-in scale bars and label boxes, with their lettering. They are told from defects by what no defect has: two
 * level, straight edges of the same extent, near the picture's rim or next to letters.
 */
export function findScaleBars(ink: Runs, picture: Box): Box[] {
  const { tops, bottoms } = straightEdges(ink, picture);
  const bars: Box[] = [];
  const outlined = tops.flatMap((top) => {
    const bottom = bottoms.find((edge) => edge.y >= top.y && sameExtent(top, edge));
    return bottom ? [{ left: top.left, top: top.y, right: top.right, bottom: bottom.y + 1 }] : [];
  });
  // A bar that lies against a frame line, the resin or its own lettering shows only one of its edges.
  const solid = [...tops.map((edge) => solidBlock(ink, edge, 1)), ...bottoms.map((edge) => solidBlock(ink, edge, -1))];
  for (const bar of [
    ...outlined,
    ...solid.filter((block) => boxHeight(block) >= 6 && boxWidth(block) >= 2 * SHORTEST_BAR_PX),
  ]) {
    if (boxHeight(bar) > Math.min(TALLEST_BOX * boxHeight(picture), boxWidth(bar) / 2)) continue;
    if (!hasUprightEnds(ink, bar) || bars.some((other) => holds(other, bar))) continue;
    const marks = marksBeside(ink, bar, picture);
    const rim = 0.2 * boxHeight(picture);
    const nearRim = bar.top < picture.top + rim || bar.bottom > picture.bottom - rim;
    if (nearRim || marks.length >= 2) bars.push(growBox(marks.reduce(joinBoxes, bar), 3));
  }
  return bars;
}

function sameExtent(a: Edge, b: Edge): boolean {
  return Math.max(Math.abs(a.left - b.left), Math.abs(a.right - b.right)) <= 3 + 0.02 * (a.right - a.left);
}

/** Whether the ink in a row starts and ends where an edge does. */
function repeatsEdge(ink: Runs, { left, right }: Omit<Edge, 'y'>, y: number): boolean {
  const first = seek(ink, left + 2, y);
  const last = seek(ink, right - 3, y);
  return (
    ink[first] === y && ink[last] === y && Math.abs(ink[first + 1] - left) <= 3 && Math.abs(ink[last + 2] - right) <= 3
  );
}

/** The rows that repeat an edge, going down (1) or up (-1) from it. */
function solidBlock(ink: Runs, edge: Edge, direction: 1 | -1): Box {
  let y = edge.y;
  while (2 * Math.abs(y - edge.y) <= edge.right - edge.left && repeatsEdge(ink, edge, y + direction)) y += direction;
  return { left: edge.left, top: Math.min(y, edge.y), right: edge.right, bottom: Math.max(y, edge.y) + 1 };
}

function holds(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right && outer.bottom >= inner.bottom
  );
}

function straightEdges(ink: Runs, picture: Box): { tops: Edge[]; bottoms: Edge[] } {
  const shortest = Math.max(SHORTEST_BAR_PX, SHORTEST_BAR * boxWidth(picture));
  const longest = LONGEST_BAR * boxWidth(picture);
  const tops: Edge[] = [];
  const bottoms: Edge[] = [];
  for (let i = 0; i < ink.length; i += 3) {
    const length = ink[i + 2] - ink[i + 1];
    if (length < shortest || length > longest) continue;
    const edge = { y: ink[i], left: ink[i + 1], right: ink[i + 2] };
    // Two rows away, since the row next to an edge is often half covered.
    if (inkAlong(ink, edge, edge.y - 2) < 0.3 * length) tops.push(edge);
    if (inkAlong(ink, edge, edge.y + 2) < 0.3 * length) bottoms.push(edge);
  }
  return { tops, bottoms };
}

function inkAlong(ink: Runs, { left, right }: Edge, y: number): number {
  let covered = 0;
  for (let i = seek(ink, left, y); ink[i] === y && ink[i + 1] < right; i += 3) {
    covered += Math.min(right, ink[i + 2]) - Math.max(left, ink[i + 1]);
  }
  return covered;
}

/** A flat lens also has level edges, but no upright ends. */
function hasUprightEnds(ink: Runs, bar: Box): boolean {
  return range(boxHeight(bar)).filter((row) => repeatsEdge(ink, bar, bar.top + row)).length >= 0.6 * boxHeight(bar);
}

/** End ticks and letters: marks of thin strokes that lie by the bar, or in a line with one that does. */
function marksBeside(ink: Runs, bar: Box, picture: Box): Box[] {
  const tallest = Math.ceil(Math.max(16, TALLEST_LETTER * shortSide(picture)));
  const zone = growBox(bar, 5 * tallest, 2 * tallest);
  const shapes = splitRegions(findComponents(rowsOf(ink, zone.top, zone.bottom)), (areaPx) => areaPx >= 5);
  let strokes: Box[] = [];
  let ticks = bar;
  for (let index = 0; index < shapeCount(shapes); index++) {
    const shape = shapeAt(shapes, index);
    const box = boundsOf(shape);
    if (!holds(zone, box)) continue;
    if (holds(box, bar)) {
      if (boxHeight(box) <= boxHeight(bar) + tallest && boxWidth(box) <= boxWidth(bar) + tallest) ticks = box;
    } else if (
      boxHeight(box) >= 5 &&
      boxHeight(box) <= tallest &&
      areaOf(shape) / (shape.length / 3) <= 0.5 * boxHeight(box)
    ) {
      strokes.push(box);
    }
  }
  const marks: Box[] = [];
  let isNear = (box: Box): boolean => boxesOverlap(growBox(box, Math.ceil(1.5 * boxHeight(box))), ticks);
  for (let found = strokes.filter(isNear); found.length > 0; found = strokes.filter(isNear)) {
    marks.push(...found);
    strokes = strokes.filter((box) => !found.includes(box));
    isNear = (box) => marks.some((mark) => boxesOverlap(growBox(mark, boxHeight(mark), 0), box));
  }
  return ticks === bar ? marks : [ticks, ...marks];
}
