// The rows of a project. A `file` is the name of a stored file; see formats/stored-files.ts.
import type { Box, PixelSize } from '../../native/imaging/image';
import type { Match } from '../../native/imaging/place-matching';
import type { Adjustments, Recipe } from '../../native/imaging/recipe';
import type { Parameters } from '../../native/process/parameters';
import type { Criteria } from '../../native/quality/acceptance';
import type { TypeRule } from '../../native/volume/pores';
import type { ScanSummary, StackLink } from '../formats/scan-result';
import type { Transform } from '../../native/volume/transform';
import type { Settings as ProcessSettings } from '../../native/voxels/features';
import type { PartRisk } from '../../native/voxels/screening';
import type { TrialResult } from '../../native/voxels/study';
import type { TrialSpec } from '../../native/voxels/trial-specs';
import type { PointLayout } from '../formats/layer-head';
import type { LayerFiles } from '../formats/layer-folder';
import type { AnalysisSummary } from '../formats/analysis-result';
import type { FileScale } from '../formats/image-scale';
import type { ModelCard } from '../formats/model-file';

export interface Scale extends PixelSize {
  origin: 'file' | 'preset' | 'line' | 'typed';
  /** Whose tags, which preset, or the line's length. */
  detail: string;
}

export interface RecipeRow {
  id: number;
  name: string;
  version: number;
  settings: Recipe;
}

export interface ModelRow {
  id: number;
  origin: 'starter' | 'trained' | 'imported';
  /** What it classifies: defects in micrographs, CT pores, or the rows of a feature table. */
  subject: 'defects' | 'pores' | 'table';
  file: string;
  card: ModelCard;
  classes: string[];
  reportFile: string | null;
  labelIds: number[];
  recipeId: number | null;
  at: string;
  person: string;
}

export interface MicrographRow {
  id: number;
  /** A set of imported crops has defects and labels, but no image and no porosity. */
  kind: 'image' | 'crops';
  name: string;
  sha256: string;
  file: string | null;
  width: number;
  height: number;
  fileScale: FileScale | null;
  /** The current ones. Earlier rows stay, for the results that name them. */
  analysisId: number;
  predictionId: number | null;
  partId: number | null;
  removed: boolean;
}

export interface AnalysisRow {
  id: number;
  micrographId: number;
  recipeId: number;
  algorithmVersion: number;
  scale: Scale | null;
  adjustments: Adjustments;
  summary: AnalysisSummary;
  file: string;
  /** Each defect's count of pixels, so that totals and queues need no file. */
  areasPx: Uint32Array;
}

export interface PredictionRow {
  id: number;
  analysisId: number;
  modelId: number;
  classes: Uint8Array;
  confidences: Float32Array;
  flags: Uint8Array;
}

/** One person's opinion, once. A later label of the same defect outranks it, and no label is ever deleted. */
export interface LabelRow {
  id: number;
  /** The same in every copy of the project. */
  uid: string;
  micrographId: number | null;
  /** The segmentation on which it was made, and the defect there. Null for a label merged from another copy. */
  analysisId: number | null;
  scanId: number | null;
  defect: number | null;
  /** The pixels that were labelled, as runs. This is what a label is tied to. */
  place: Int32Array | null;
  /** Null takes the label off. */
  class: string | null;
  person: string;
  at: string;
  queue: string;
  /** The class that was on screen as a suggestion, if any. */
  suggestion: string | null;
  undone: boolean;
}

/** Where labels that were made elsewhere fall in an analysis. */
export interface LabelLinksRow {
  id: number;
  analysisId: number;
  links: ({ labelId: number } & Match)[];
}

export interface FeatureTableRow {
  id: number;
  name: string;
  file: string;
  count: number;
}

export interface BuildRow {
  id: number;
  name: string;
  machine: string;
  alloy: string;
  powderLot: string;
  gasFlow: string;
  date: string;
  notes: string;
  removed: boolean;
}

export interface PartRow {
  id: number;
  buildId: number;
  name: string;
  parameters: Parameters;
  removed: boolean;
}

export interface ScanRow {
  id: number;
  name: string;
  sha256: string;
  /** A table's stored file. */
  original: string | null;
  stack: StackLink | null;
  file: string;
  summary: ScanSummary;
  rule: TypeRule;
  /** A model's class for each pore, where one is used in place of the rule. */
  modelId: number | null;
  predicted: Uint8Array | null;
  partId: number | null;
  removed: boolean;
}

/** One build's sensor data. Paths of layer files are from its folder, which is from the project's if it lies inside. */
export interface SensorRunRow {
  id: number;
  buildId: number;
  folder: string;
  cacheKey: string;
  layout: PointLayout | null;
  layerUm: number;
  layers: LayerFiles[];
  firstLayer: number;
  rowCount: number;
  notes: string[];
  /** Each part's cells of the plate, as runs. */
  regions: { partId: number; cells: number[]; isExcluded: boolean }[];
  border: ProcessSettings | null;
}

export interface AlignmentRow {
  id: number;
  partId: number;
  scanId: number;
  /** From the scan's coordinates to the build's. */
  transform: Transform;
  method: string;
  residualMm: number | null;
}

export interface TrialRow {
  id: number;
  dataKey: string;
  spec: TrialSpec;
  result: TrialResult | null;
  notes: string[];
}

export interface VoxelModelRow {
  id: number;
  spec: TrialSpec;
  file: string;
  /** What it was trained on. */
  partIds: number[];
}

export interface ScreeningRow {
  id: number;
  runId: number;
  modelId: number;
  file: string;
  parts: PartRisk[];
}

/** A blind sample, with what the model and the first labeller had said when it was drawn. */
export interface AuditRow {
  id: number;
  at: string;
  seed: number;
  builds: string;
  models: { id: number; title: string; isStarter: boolean }[];
  analysisIds: number[];
  /** The size of each stratum, without the `trained` defects that the model learned from. */
  populations: number[];
  trained: number;
  items: {
    analysisId: number;
    index: number;
    stratum: number;
    predicted: string;
    firstLabel: { class: string; person: string } | null;
  }[];
  isFinished: boolean;
}

/** A blind answer or, with a reason, the settling of a disagreement. */
export interface OpinionRow {
  id: number;
  auditId: number;
  item: number;
  class: string;
  reason: string | null;
  person: string;
  at: string;
}

export interface FieldReadingRow {
  id: number;
  analysisId: number;
  box: Box;
  /** Where the reviewer saw defects that were not found. */
  missed: [xPx: number, yPx: number][];
  person: string;
  at: string;
}

/** A sign-off. Its id is the report's number, and its file holds all that the report says. */
export interface ReportRow {
  id: number;
  title: string;
  scope: { partId: number } | { buildId: number } | null;
  /** Of what the results rested on. The report is superseded once that differs. */
  fingerprint: string;
  file: string;
  sections: { analysisId: number; modelId: number | null }[];
  person: string;
  role: string;
  at: string;
}

/** Single values that belong to the project. */
export interface Settings {
  recipeId: number;
  modelId: number;
  ownClasses: string[];
  isSimulated: boolean;
  lab: { name: string; logoFile: string | null };
  /** The stored file of the last comparison of the paper's methods. */
  comparisonFile: string;
  /** The highest report number that was given out before a backup was restored. */
  usedReportNumber: number;
}

export interface Tables {
  settings: { id: number; name: string; value: unknown };
  recipes: RecipeRow;
  models: ModelRow;
  micrographs: MicrographRow;
  analyses: AnalysisRow;
  predictions: PredictionRow;
  labels: LabelRow;
  labelLinks: LabelLinksRow;
  featureTables: FeatureTableRow;
  builds: BuildRow;
  parts: PartRow;
  scans: ScanRow;
  sensorRuns: SensorRunRow;
  alignments: AlignmentRow;
  trials: TrialRow;
  voxelModels: VoxelModelRow;
  screenings: ScreeningRow;
  audits: AuditRow;
  opinions: OpinionRow;
  fieldReadings: FieldReadingRow;
  /** The last row holds the limits in force. */
  criteria: { id: number; name: string; version: number; criteria: Criteria };
  reports: ReportRow;
}
export type TableName = keyof Tables;
