import sharp from 'sharp';
import { shapeAt, packShapes } from '../../native/imaging/components';
import { wholeBox, type GreyImage } from '../../native/imaging/image';
import { boxRuns } from '../../native/imaging/rasterise';
import { rescale, translate } from '../../native/imaging/runs';
import { InputError } from '../../native/input-error';
import { UNCLASSIFIED, type ClassStyle } from '../../native/learning/class-styles';
import type { AnalysisResult } from '../formats/analysis-result';
import { cropPackPath, cropWindow, readCrops } from '../formats/crop-pack';
import { classOf } from '../formats/defect-classes';
import { decodeGrey } from '../formats/image';
import { damaged, openImage } from '../formats/image-source';
import { drawOverlay } from '../formats/overlay';
import type { ListedDefect, SectionSource, SubjectPictures } from '../formats/report/content';
import { readResult, storedPath } from '../formats/stored-files';
import { rebuildCrops } from './tiles';

const OVERLAY_PX = 900;
const SHOWN_DEFECTS = 5;
const LOGO_PX = 400;
const JPEG = { quality: 80, chromaSubsampling: '4:4:4' };

interface PicturesInput {
  projectDir: string;
  sections: SectionSource[];
  largest: ListedDefect[];
  styles: ClassStyle[];
  overlayCount: number;
}

/** Overlays of the most porous sections, and the largest defects. */
export async function reportPictures({
  projectDir,
  sections,
  largest,
  styles,
  overlayCount,
}: PicturesInput): Promise<SubjectPictures> {
  const results = new Map<number, Promise<AnalysisResult>>();
  const resultOf = (section: number): Promise<AnalysisResult> =>
    results.get(section) ?? (results.set(section, readResult(projectDir, sections[section].result)), resultOf(section));
  const colourOf = (section: number, defect: number): string =>
    (styles[classOf(sections[section].classes, defect)] ?? UNCLASSIFIED).colour;
  const porosityOf = (section: number): number => sections[section].summary.porosityPercent ?? -1;

  const pictures: SubjectPictures = { overlays: [], largest: [] };
  for (const section of [...sections.keys()].sort((a, b) => porosityOf(b) - porosityOf(a)).slice(0, overlayCount)) {
    const { examined, defects, touchesEdge } = await resultOf(section);
    const colours = Array.from(touchesEdge, (_, defect) => colourOf(section, defect));
    const overlay = {
      ...(await smallGrey(storedPath(projectDir, sections[section].image), sections[section].summary.isMask)),
      examined,
      defects,
      colours,
    };
    pictures.overlays.push({ section, jpeg: await (await drawOverlay(overlay, OVERLAY_PX)).jpeg(JPEG).toBuffer() });
  }
  for (const { section, index } of largest.slice(0, SHOWN_DEFECTS)) {
    const { image: file, result: resultFile } = sections[section];
    const read = (): Promise<Uint8Array[] | null> => readCrops(cropPackPath(projectDir, resultFile), [index]);
    const [data] = (await read()) ?? (await rebuildCrops({ projectDir, file, resultFile }).then(read)) ?? [];
    const shape = shapeAt((await resultOf(section)).defects, index);
    const { left, top, side, step } = cropWindow(shape);
    const image = { width: side, height: side, data };
    const defects = packShapes([rescale(translate(shape, -left, -top), 1 / step, 1 / step)]);
    pictures.largest.push(
      await (
        await drawOverlay(
          { image, examined: boxRuns(wholeBox(image)), defects, colours: [colourOf(section, index)] },
          side,
        )
      )
        .jpeg(JPEG)
        .toBuffer(),
    );
  }
  return pictures;
}

/** Straight from the file, a JPEG is shrunk while it is decoded. Masks and deep images need their greys stretched. */
async function smallGrey(
  path: string,
  isMask: boolean,
): Promise<{ image: GreyImage; fullSize?: { width: number; height: number } }> {
  const source = await openImage(path);
  if (isMask || source.depth !== 'uchar') return { image: await decodeGrey(source) };
  const shrunk = source
    .pipeline()
    .flatten()
    .resize(OVERLAY_PX, OVERLAY_PX, { fit: 'inside', kernel: 'linear', withoutEnlargement: true });
  const { data, info } = await shrunk.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true }).catch(damaged);
  return { image: { data, width: info.width, height: info.height }, fullSize: source };
}

/** A lab's logo as a small PNG. */
export function readLogo(path: string): Promise<Uint8Array> {
  return sharp(path)
    .resize(LOGO_PX, LOGO_PX, { fit: 'inside', withoutEnlargement: true })
    .png()
    .toBuffer()
    .catch(() => Promise.reject(new InputError('The logo is not a PNG, JPEG, TIFF or SVG image.')));
}
