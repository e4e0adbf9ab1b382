import { shapeCount } from '../../native/imaging/components';
import { PAPER_UM_PER_PX, WINDOW_PX } from '../../native/imaging/defect-window';
import type { PixelSize } from '../../native/imaging/image';
import { measureShapes } from '../../native/imaging/measure-shapes';
import type { Adjustments, Recipe } from '../../native/imaging/recipe';
import { areaOf } from '../../native/imaging/runs';
import { segment } from '../../native/imaging/segment';
import { classStyles, UNCLASSIFIED } from '../../native/learning/class-styles';
import { needsScale } from '../../native/learning/inputs';
import { classify } from '../../native/learning/model';
import type { Predictions } from '../../native/learning/predictions';
import { serially } from '../../native/thread-tasks';
import type { AnalysisResult, AnalysisSummary } from '../formats/analysis-result';
import { cropPackPath, writeCropPack } from '../formats/crop-pack';
import { decodeMicrograph } from '../formats/image';
import type { FileScale } from '../formats/image-scale';
import { openImage } from '../formats/image-source';
import { storeOriginal, storeResult } from '../formats/stored-files';
import { writeOverlay } from './exports';
import { loadModel, subjectsOf } from './models';
import { inThreads, startThreads } from './threads';
import { writeThumbnail } from './tiles';

/** Starting another thread takes as long as measuring about half this many. */
const DEFECTS_WORTH_A_THREAD = 8000;
/** Decoding this many pixels leaves that much time to spare. */
const PIXELS_WORTH_A_THREAD = 30e6;

interface AnalyseInput {
  path: string;
  /** Overrides the file's own scale. */
  umPerPx: number | null;
  recipe: Recipe;
  adjustments: Adjustments;
  /** Null for the starter. */
  modelPath: string | null;
  /** Where to store the result and, for a new file, the original. */
  store?: { projectDir: string; sha256: string; isNew: boolean };
  overlayPath?: string;
  /** Whether to send back every measure, and not only places and areas. */
  allMeasures?: boolean;
  /** Whether the other cores are idle. */
  isAlone: boolean;
}

export interface AnalyseOutput {
  width: number;
  height: number;
  fileScale: FileScale | null;
  pixel: PixelSize | null;
  summary: AnalysisSummary;
  measurements: Pick<AnalysisResult['measurements'], 'xPx' | 'yPx' | 'areaPx'>;
  touchesEdge: Uint8Array;
  modelName: string;
  classNames: string[];
  predictions: Predictions | null;
  /** The names of the stored files; empty where none was asked for. */
  stored: { result: string; original: string };
}

export async function analyse(input: AnalyseInput): Promise<AnalyseOutput> {
  const { path, recipe, adjustments, store } = input;
  const source = await openImage(path);
  // The model loads on this thread while another decodes.
  const decoding = decodeMicrograph(source, recipe.grey);
  const isHuge = input.isAlone && source.width * source.height > PIXELS_WORTH_A_THREAD;
  if (isHuge) startThreads();
  const [{ image, absent, fileScale }, { card, classifier }] = await Promise.all([
    decoding,
    loadModel(input.modelPath),
  ]);

  const pixel = input.umPerPx === null ? fileScale : { umPerPx: input.umPerPx, aspect: fileScale?.aspect ?? 1 };
  const { examined, defects, touchesEdge, greyScale, notes, ...figures } = segment({
    image,
    absent,
    pixel,
    recipe,
    adjustments,
  });
  const parallel = isHuge || (input.isAlone && shapeCount(defects) > DEFECTS_WORTH_A_THREAD) ? inThreads : serially;
  const measurements = await measureShapes(defects, pixel?.aspect ?? 1, parallel);
  const result: AnalysisResult = { examined, defects, measurements, touchesEdge, greyScale };
  const canClassify = pixel !== null || !needsScale(classifier.inputs);
  const predictions = canClassify
    ? await classify(classifier, subjectsOf(result, pixel, classifier.inputs), parallel)
    : null;

  if (source.pages > 1) notes.push(`The file has ${source.pages} pages. The first was analysed.`);
  if (!pixel)
    notes.push(
      `The file states no scale, so there are no micrometres${canClassify ? '' : ' and no classes'}. Set the pixel size.`,
    );
  const oversized = measurements.feretMax.filter(
    (lengthPx) => pixel && lengthPx * pixel.umPerPx > WINDOW_PX * PAPER_UM_PER_PX,
  ).length;
  if (oversized > 0 && (classifier.pca || recipe.method === 'plain-otsu'))
    notes.push(`${oversized} of the defects exceed the paper’s 0.2 mm window. They were measured whole.`);
  const summary = {
    ...figures,
    examinedPx: areaOf(examined),
    defectCount: shapeCount(defects),
    threshold: greyScale?.threshold ?? null,
    notes,
  };

  if (input.overlayPath) {
    const styles = classStyles(classifier.classes);
    const palette = classifier.classes.map(
      (name) => (styles.find((style) => style.name === name) ?? UNCLASSIFIED).colour,
    );
    await writeOverlay(input.overlayPath, {
      image,
      examined,
      defects,
      colours: Array.from(touchesEdge, (_, i) => (predictions ? palette[predictions.classes[i]] : UNCLASSIFIED.colour)),
    });
  }
  let stored = { result: '', original: '' };
  if (store) {
    const [resultFile, original] = await Promise.all([
      storeResult(store.projectDir, result),
      store.isNew ? storeOriginal(store.projectDir, path, store.sha256) : '',
    ]);
    await Promise.all([
      writeCropPack(cropPackPath(store.projectDir, resultFile), image, defects),
      store.isNew && writeThumbnail(store.projectDir, store.sha256, image),
    ]);
    stored = { result: resultFile, original };
  }
  const { xPx, yPx, areaPx } = measurements;
  return {
    width: image.width,
    height: image.height,
    fileScale,
    pixel,
    summary,
    measurements: input.allMeasures ? measurements : { xPx, yPx, areaPx },
    touchesEdge,
    modelName: card.name,
    classNames: classifier.classes,
    predictions,
    stored,
  };
}
