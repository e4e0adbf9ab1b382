import type { GreyImage } from '../imaging/image';
import { gaussianBlur } from '../imaging/passes';
import { paintRuns, polygonRuns, type Point } from '../imaging/rasterise';
import { areaOf, boundsOf, type Runs } from '../imaging/runs';
import { BUILT_IN_CLASSES, type BuiltInClass } from '../learning/classes';
import { normal, seededRandom, type Random } from '../statistics/random';
import { range, sum } from '../statistics/summary';
import { placeOutline, simulatedOutline } from './shapes';

const DEFAULTS = {
  width: 1600,
  height: 1200,
  umPerPx: 1,
  porosityPercent: 1,
  /** Stop at this many defects, even short of the porosity. */
  mostDefects: Infinity,
  /** How often each class is drawn. */
  mix: { keyhole: 1, lack_of_fusion: 1, process_pore: 6 },
  metalGrey: 190,
  poreGrey: 30,
  /** Null for a field that the metal fills. */
  resinGrey: 45 as number | null,
  /** How much darker the corners are than the centre. */
  vignette: 0.25,
  noiseGrey: 4,
  seed: 1,
};
export type SectionSettings = typeof DEFAULTS;

interface SimulatedSection {
  image: GreyImage;
  defects: { kind: BuiltInClass; runs: Runs }[];
  /** The true share of the specimen that is pore. */
  porosityPercent: number;
}

const CLEARANCE_PX = 4;

/** A simulated polished section with known defects, as a light microscope would show it. */
export function simulateSection(given: Partial<SectionSettings> = {}): SimulatedSection {
  const settings = { ...DEFAULTS, ...given };
  const { width, height, metalGrey, poreGrey, resinGrey } = settings;
  const random = seededRandom(settings.seed);
  const data = new Uint8Array(width * height).fill(resinGrey ?? metalGrey);
  let specimenPx = width * height;
  if (resinGrey !== null) {
    const specimen = polygonRuns(specimenOutline(width, height, random));
    paintRuns(data, width, specimen, metalGrey);
    specimenPx = areaOf(specimen);
  }

  const isClear = (runs: Runs): boolean => {
    const { left, top, right, bottom } = boundsOf(runs);
    if (Math.min(left, top, width - right, height - bottom) < CLEARANCE_PX) return false;
    for (let i = 0; i < runs.length; i += 3) {
      for (let y = runs[i] - CLEARANCE_PX; y <= runs[i] + CLEARANCE_PX; y += CLEARANCE_PX) {
        for (let x = runs[i + 1] - CLEARANCE_PX; x < runs[i + 2] + CLEARANCE_PX; x++)
          if (data[y * width + x] !== metalGrey) return false;
      }
    }
    return true;
  };

  const weights = BUILT_IN_CLASSES.map((kind) => settings.mix[kind]);
  const defects: SimulatedSection['defects'] = [];
  let porePx = 0;
  for (
    let misses = 0;
    100 * porePx < settings.porosityPercent * specimenPx && defects.length < settings.mostDefects && misses < 2000;
  ) {
    let pick = random() * sum(weights);
    const kind = BUILT_IN_CLASSES[weights.findIndex((weight) => (pick -= weight) < 0)];
    const runs = polygonRuns(
      placeOutline(simulatedOutline(kind, random), [width * random(), height * random()], settings.umPerPx),
    );
    misses++;
    if (runs.length === 0 || !isClear(runs)) continue;
    paintRuns(data, width, runs, poreGrey);
    defects.push({ kind, runs });
    porePx += areaOf(runs);
    misses = 0;
  }
  return {
    image: photograph({ width, height, data }, settings, random),
    defects,
    porosityPercent: (100 * porePx) / specimenPx,
  };
}

/** A rounded square with the wavy edge of an as-built surface. */
function specimenOutline(width: number, height: number, random: Random): Point[] {
  const waves = range(8).map(() => ({ lobes: 5 + Math.floor(60 * random()), phase: 7 * random() }));
  return range(720).map((corner) => {
    const angle = (corner * Math.PI) / 360;
    const rough = 1 + sum(waves.map(({ lobes, phase }) => 0.003 * Math.cos(lobes * angle + phase)));
    const reach = (0.45 * rough) / (Math.cos(angle) ** 10 + Math.sin(angle) ** 10) ** 0.1;
    return [width * (0.5 + reach * Math.cos(angle)), height * (0.5 + reach * Math.sin(angle))];
  });
}

/** The lens's blur, the lamp's fall-off and the sensor's noise. */
function photograph(scene: GreyImage, { vignette, noiseGrey }: SectionSettings, random: Random): GreyImage {
  const image = gaussianBlur(scene);
  const { width, height } = image;
  const pixels = new Uint8ClampedArray(image.data.buffer);
  const noise = Float32Array.from({ length: 65_536 + width }, () => noiseGrey * normal(random));
  const fallOff = (place: number, extent: number): number => (vignette / 2) * (2 * (place / extent) - 1) ** 2;
  const across = Float32Array.from({ length: width }, (_, x) => fallOff(x, width));
  for (let y = 0; y < height; y++) {
    const light = 1 - fallOff(y, height);
    const offset = Math.floor(65_536 * random());
    for (let x = 0; x < width; x++)
      pixels[y * width + x] = pixels[y * width + x] * (light - across[x]) + noise[offset + x];
  }
  return image;
}
