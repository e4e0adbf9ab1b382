import {
  findComponents,
  keepRegions,
  largestArea,
  shapeAt,
  shapeCount,
  splitRegions,
  type Components,
} from './components';
import { boxHeight, boxWidth, pixelAreaUm2, shortSide, type Box, type PixelSize } from './image';
import { close } from './morphology';
import { boxRuns } from './rasterise';
import { areaOf, boundsOf, intersect, NO_RUNS, subtract, union, unionAll, type Runs } from './runs';

/** A piece of metal smaller than this share of the largest is loose powder or debris in the resin. */
const SMALLEST_PIECE = 0.05;
/** Above this closed porosity, pores link up and reach the surface. */
const VERY_POROUS = 0.08;
const SMALLEST_HOLE_UM = 500;

export interface Specimen {
  runs: Runs;
  hasResin: boolean;
  designedHoles: number;
}

interface SpecimenInput {
  /** What is darker than metal, inside the picture. */
  dark: Runs;
  /** What is known to be no specimen. */
  absent: Runs;
  picture: Box;
  pixel: PixelSize | null;
  maskHoles: boolean;
}

/** The metal with its pores: the picture without resin, loose particles and designed holes. */
export function findSpecimen({ dark, absent, picture, pixel, maskHoles }: SpecimenInput): Specimen {
  const components = findComponents(dark);
  const isResin = resinRegions(components, picture);
  const resin = keepRegions(components, (_, label) => isResin[label]);
  const hasResin = resin.length > 0;
  const whole = boxRuns(picture);

  const pieces = findComponents(subtract(whole, union(resin, absent)), 4);
  const smallestPiece = SMALLEST_PIECE * largestArea(pieces);
  let runs = keepRegions(pieces, (areaPx) => areaPx >= smallestPiece);

  const holes = maskHoles ? designedHoles(components, isResin, areaOf(runs), hasResin, pixel) : [];
  const holeRuns = unionAll(holes);
  if (hasResin && areaOf(intersect(dark, runs)) - areaOf(holeRuns) > VERY_POROUS * areaOf(runs)) {
    runs = union(runs, openPores(runs, picture));
  }
  return { runs: subtract(runs, union(holeRuns, absent)), hasResin, designedHoles: holes.length };
}

/**
 * Resin and a pore that the frame cuts both touch the border. Resin follows it for a long way, wraps round a corner
 * of the metal, or dwarfs every enclosed pore.
 */
export function resinRegions(components: Components, picture: Box): boolean[] {
  const contacts = borderContacts(components, picture);
  const largestPore = components.areas.reduce(
    (largest, area, label) => (contacts.has(label) ? largest : Math.max(largest, area)),
    0,
  );
  const isResin = Array.from(components.areas, () => false);
  for (const [label, { alongX, alongY, longest }] of contacts) {
    const areaPx = components.areas[label];
    const contact = (alongX + alongY) / shortSide(picture);
    const inCorner = alongX > 0 && alongY > 0 && contact >= 0.15;
    const hollowCorner =
      inCorner && contact >= 0.3 && areaPx < 0.4 * alongX * alongY && longest >= 0.12 * shortSide(picture);
    const dwarfsPores =
      areaPx > 4 * largestPore && (inCorner || areaPx >= 0.05 * boxWidth(picture) * boxHeight(picture));
    isResin[label] =
      longest >= 0.5 * shortSide(picture) || hollowCorner || (dwarfsPores && longest >= 0.1 * shortSide(picture));
  }
  return isResin;
}

interface Contact {
  alongX: number;
  alongY: number;
  /** The longest unbroken stretch on any one side. */
  longest: number;
}

export function borderContacts({ runs, labels }: Components, picture: Box): Map<number, Contact> {
  const contacts = new Map<number, Contact>();
  const touch = (label: number, axis: 'alongX' | 'alongY', pixels: number, stretch: number): void => {
    const contact = contacts.get(label) ?? { alongX: 0, alongY: 0, longest: 0 };
    contact[axis] += pixels;
    contact.longest = Math.max(contact.longest, stretch);
    contacts.set(label, contact);
  };
  const sides = [0, 1].map(() => ({ lastY: -2, stretch: 0 }));
  const touchSide = (side: number, y: number, label: number): void => {
    sides[side] = { lastY: y, stretch: sides[side].lastY === y - 1 ? sides[side].stretch + 1 : 1 };
    touch(label, 'alongY', 1, sides[side].stretch);
  };
  for (let i = 0; i < runs.length; i += 3) {
    const y = runs[i];
    if (y === picture.top || y === picture.bottom - 1)
      touch(labels[i / 3], 'alongX', runs[i + 2] - runs[i + 1], runs[i + 2] - runs[i + 1]);
    if (runs[i + 1] === picture.left) touchSide(0, y, labels[i / 3]);
    if (runs[i + 2] === picture.right) touchSide(1, y, labels[i / 3]);
  }
  return contacts;
}

/** Channels and lattice cells: compact, larger than pores get, and in a class of their own among the openings. */
function designedHoles(
  components: Components,
  isResin: boolean[],
  specimenPx: number,
  hasResin: boolean,
  pixel: PixelSize | null,
): Runs[] {
  const smallestPx = pixel
    ? (Math.PI * (SMALLEST_HOLE_UM / 2) ** 2) / pixelAreaUm2(pixel)
    : (hasResin ? 0.02 : 0.06) * specimenPx;
  const openings = components.areas
    .filter((_, label) => !isResin[label])
    .sort()
    .reverse();
  // With no scale, no outline and nothing smaller to compare it with, an opening is a pore seen close up.
  if (!pixel && !hasResin && openings.every((areaPx) => areaPx >= smallestPx)) return [];
  const aboveGap = openings.findLast((areaPx, rank) => areaPx >= smallestPx && areaPx >= 4 * (openings[rank + 1] ?? 0));
  if (aboveGap === undefined) return [];
  const large = splitRegions(components, (areaPx, label) => areaPx >= aboveGap && !isResin[label]);
  return Array.from({ length: shapeCount(large) }, (_, index) => shapeAt(large, index)).filter((shape) => {
    const box = boundsOf(shape);
    return areaOf(shape) >= 0.45 * boxWidth(box) * boxHeight(box);
  });
}

/** The inlets that lead from the resin into the metal. */
function openPores(specimen: Runs, picture: Box): Runs {
  if (specimen.length === 0) return NO_RUNS;
  return intersect(close(specimen, Math.ceil(0.02 * shortSide(boundsOf(specimen)))), boxRuns(picture));
}
