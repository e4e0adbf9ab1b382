// All that a report says. A sign-off stores this whole, so that the report never depends on the project again.
import type { Box } from '../../../native/imaging/image';
import type { Recipe } from '../../../native/imaging/recipe';
import type { ClassStyle } from '../../../native/learning/class-styles';
import type { Parameters } from '../../../native/process/parameters';
import type { Check, Criteria, Measured, Verdict } from '../../../native/quality/acceptance';
import type { AuditScore } from '../../../native/quality/audit';
import type { Extremes } from '../../../native/quality/field-statistics';
import type { Bin } from '../../../native/statistics/histogram';
import type { Interval } from '../../../native/statistics/intervals';
import type { ExportedMicrograph } from '../defect-table';
import type { ModelCard } from '../model-file';
import type { ScanSummary } from '../scan-result';

/** One micrograph, with everything that its figures rest on. */
export interface SectionSource extends Omit<ExportedMicrograph, 'result'> {
  micrographId: number;
  analysisId: number;
  modelId: number | null;
  /** The stored files of the image and of its analysis. */
  image: string;
  result: string;
  recipeSettings: Recipe;
  card: ModelCard | null;
  isByStarter: boolean;
  /** What people have changed by hand, in words. */
  overrides: string[];
  labellers: string[];
}

export interface ScanSource {
  scanId: number;
  name: string;
  sha256: string;
  result: string;
  summary: ScanSummary;
  typedBy: string;
  classes: Int16Array;
  labellers: string[];
}

/** A part, or a micrograph or scan that belongs to none. */
export interface Subject {
  name: string;
  build: [label: string, value: string][];
  parameters: Parameters;
  porosityPercent: number | null;
  examinedMm2: number | null;
  classes: { name: string; count: number; areaPercent: number }[];
  sections: SectionSource[];
  scans: ScanSource[];
}

export interface ListedDefect {
  /** An index into the subject's sections. */
  section: number;
  analysisId: number;
  index: number;
  sizeUm: number;
  class: string;
  isLabelled: boolean;
}

export interface Assessment {
  verdict: Verdict;
  checks: Check[];
  porosity: Measured | string;
  thresholdBand: Interval | null;
  fieldInterval: Interval | null;
  smallestUm: number | null;
  fields: { section: number; box: Box; porosityPercent: number; largest: number }[];
  extremes: Extremes | string;
  largest: ListedDefect[];
  largestLackOfFusion: ListedDefect[];
  nearLimits: ListedDefect[];
  /** By largest Feret diameter. A bin's group is an index into the report's classes. */
  sizes: Bin[];
  /** For each scan. */
  largestPoresUm: number[];
}

/** JPEGs. */
export interface SubjectPictures {
  overlays: { section: number; jpeg: Uint8Array }[];
  largest: Uint8Array[];
}

export interface AuditSummary {
  id: number;
  at: string;
  reviewers: string[];
  builds: string;
  models: string[];
  isByStarter: boolean;
  seed: number;
  drawn: number;
  population: number;
  /** Defects that trained the model, and so could not be drawn. */
  trained: number;
  unsettled: number;
  score: AuditScore | null;
}

export interface ReportContent {
  title: string;
  project: string;
  isSimulated: boolean;
  version: string;
  lab: { name: string; logo: Uint8Array | null };
  criteriaTitle: string | null;
  criteria: Criteria;
  classes: ClassStyle[];
  parts: (Subject & Assessment & { pictures: SubjectPictures })[];
  audit: AuditSummary | null;
  history: { id: number; hash: string };
  at: string;
}

/** What is printed round the content. */
export interface ReportStatus {
  /** Null for a draft. */
  signed: { number: number; person: string; role: string; at: string } | null;
  isSuperseded: boolean;
}
