import { micrometresIn } from './units';

/** A pixel's size as a file states it. */
export interface FileScale {
  umPerPx: number;
  aspect: number;
  /** Whose tags it came from, for the user to see. */
  source: string;
}

export interface ImageTags {
  widthPx: number;
  description?: string;
  fei?: string;
  zeiss?: string;
  /** Pixels a unit. */
  resolution?: { x: number; y: number; unit: 'inch' | 'cm' | null };
}

/** No microscope's pixel is coarser than this, while screens and printers all are. */
const COARSEST_UNLABELLED_UM = 20;
const SCANNER_DPI = [1440, 1500, 1600, 1800, 2000, 2400, 2880, 3000, 3200, 3600, 4800, 6400, 9600];
const ZEISS_REFERENCE_WIDTH_PX = 1024;

export function scaleFromTags(tags: ImageTags): FileScale | null {
  if (tags.description?.includes('<OME')) return omeScale(tags.description);
  if (tags.fei) return scale(field(tags.fei, 'PixelWidth') * 1e6, field(tags.fei, 'PixelHeight') * 1e6, 'FEI tags');
  if (tags.zeiss) return zeissScale(tags.zeiss, tags.widthPx);
  if (!tags.resolution) return null;
  const { x, y, unit } = tags.resolution;
  const imageJUnit = tags.description?.startsWith('ImageJ=') ? /^unit=(.+)$/m.exec(tags.description)?.[1] : undefined;
  const umPerUnit = micrometresIn(imageJUnit ?? unit ?? '');
  if (umPerUnit === null) return null;
  // ImageJ passes on a printing resolution as inches or centimetres, so only its other units are taken on trust.
  const isLabelled = imageJUnit !== undefined && umPerUnit < 1e4;
  const dpi = (25_400 * x) / umPerUnit;
  const isForPrint = umPerUnit / x > COARSEST_UNLABELLED_UM || SCANNER_DPI.some((common) => Math.abs(dpi - common) < 1);
  if (!isLabelled && isForPrint) return null;
  const umPerUnitY = micrometresIn(/^yunit=(.+)$/m.exec(tags.description ?? '')?.[1] ?? '') ?? umPerUnit;
  return scale(umPerUnit / x, umPerUnitY / y, imageJUnit ? 'ImageJ tags' : 'resolution tags');
}

/** The rows of picture above an FEI data bar. */
export function pictureRows({ fei }: ImageTags): number | null {
  return field(fei ?? '', 'ResolutionY') || null;
}

function scale(umPerPx: number, umPerPxY: number, source: string): FileScale | null {
  if (!(umPerPx > 0 && Number.isFinite(umPerPx))) return null;
  const aspect = umPerPxY / umPerPx;
  return { umPerPx, aspect: Math.abs(aspect - 1) > 1e-3 && aspect > 0.05 && aspect < 20 ? aspect : 1, source };
}

function field(text: string, name: string): number {
  return Number(new RegExp(`^${name}=(\\S+)`, 'm').exec(text)?.[1]);
}

function omeScale(xml: string): FileScale | null {
  const attribute = (name: string): string | undefined => new RegExp(`\\b${name}\\s*=\\s*["']([^"']*)`).exec(xml)?.[1];
  const size = (axis: string): number =>
    Number(attribute(`PhysicalSize${axis}`)) * (micrometresIn(attribute(`PhysicalSize${axis}Unit`) ?? 'um') ?? NaN);
  return scale(size('X'), size('Y'), 'OME tags');
}

function zeissScale(text: string, widthPx: number): FileScale | null {
  const size = (name: string): number => {
    const [, value, unit = ''] = new RegExp(`^${name} = ([\\d.]+) *(\\S+)`, 'm').exec(text) ?? [];
    return Number(value) * (micrometresIn(unit) ?? NaN);
  };
  const toThisWidth = ZEISS_REFERENCE_WIDTH_PX / widthPx;
  const stated = size('Image Pixel Size') || size('Pixel Size') * toThisWidth;
  // The fourth line holds the same size in metres, with more digits.
  const precise = Number(text.split(/\r?\n/, 4)[3]) * 1e6 * toThisWidth;
  const umPerPx = Math.abs(precise / stated - 1) < 1e-3 ? precise : stated;
  return scale(umPerPx, umPerPx, 'Zeiss tags');
}
