// One part's figures, their uncertainty, and its verdict.
import { pixelAreaUm2 } from '../../native/imaging/image';
import { scaled } from '../../native/imaging/measures';
import { ARTEFACT } from '../../native/learning/classes';
import { checksOf, overallVerdict, type Criteria, type Evidence, type Sized } from '../../native/quality/acceptance';
import { extremesOf } from '../../native/quality/field-statistics';
import { fieldsOf } from '../../native/quality/fields';
import { histogram } from '../../native/statistics/histogram';
import { meanInterval, type Interval } from '../../native/statistics/intervals';
import { sum } from '../../native/statistics/summary';
import { diameterUm } from '../../native/volume/pores';
import type { AnalysisResult } from '../formats/analysis-result';
import { classOf } from '../formats/defect-classes';
import type { Assessment, ListedDefect, ScanSource, SectionSource, Subject } from '../formats/report/content';
import type { ScanResult } from '../formats/scan-result';
import { readResult } from '../formats/stored-files';

const MOST_LISTED = 12;
/** A size within this share of a limit is worth a look. */
const NEAR_SHARE = 0.15;
const LACK_OF_FUSION = 'lack_of_fusion';

interface AssessInput {
  projectDir: string;
  subject: Subject;
  criteria: Criteria;
  classNames: string[];
}

async function readSection(
  projectDir: string,
  source: SectionSource,
  section: number,
  fieldMm2: number,
): Promise<{ defects: (ListedDefect & Sized)[]; fields: Assessment['fields']; foundUm: number }> {
  const { scale, summary, classes, analysisId } = source;
  if (!scale || summary.porosityPercent === null) return { defects: [], fields: [], foundUm: 0 };
  const { examined, defects: shapes, measurements } = await readResult<AnalysisResult>(projectDir, source.result);
  const isArtefact = (index: number): boolean => classes.names[classes.labelled[index]] === ARTEFACT;
  // Half the threshold band, spread along every outline, is how far an edge moves. A size has two edges.
  const [low, high] = summary.porosityBand ?? [0, 0];
  const marginUm =
    scale.umPerPx *
    Math.max(1, (((high - low) / 100) * summary.examinedPx) / (sum(measurements.contourPerimeter) || Infinity));
  const defects = Array.from(scaled(measurements, 'feretMax', scale), (sizeUm, index) => {
    const name = classes.names[classOf(classes, index)] ?? '';
    return {
      section,
      analysisId,
      index,
      sizeUm,
      marginUm,
      class: name,
      isLabelled: classes.labelled[index] >= 0,
      isLackOfFusion: name === LACK_OF_FUSION,
    };
  }).filter(({ index }) => !isArtefact(index));
  const sizes = scaled(measurements, 'sqrtArea', scale).map((size, index) => (isArtefact(index) ? NaN : size));
  const fields = fieldsOf(examined, { shapes, xPx: measurements.xPx, yPx: measurements.yPx, sizes }, scale, fieldMm2);
  return {
    defects,
    fields: fields.map((field) => ({ ...field, section })),
    foundUm: sizes.reduce((most, size) => (size > most ? size : most), 0),
  };
}

/** The sections' bands, weighted as their porosities are, round the pooled figure. */
function thresholdBandOf({ sections, porosityPercent, examinedMm2 }: Subject): Interval | null {
  const measured = sections.filter(({ summary }) => summary.porosityPercent !== null);
  if (porosityPercent === null || !measured.some(({ summary }) => summary.porosityBand)) return null;
  const weights = measured.map(
    ({ summary, scale }) => summary.examinedPx * (examinedMm2 !== null && scale ? pixelAreaUm2(scale) : 1),
  );
  const end = (side: number): number =>
    Math.max(
      0,
      porosityPercent +
        sum(
          measured.map(({ summary: { porosityBand: band, porosityPercent: own } }, i) =>
            band ? weights[i] * (band[side] - (own ?? 0)) : 0,
          ),
        ) /
          sum(weights),
    );
  return [Math.min(porosityPercent, end(0)), Math.max(porosityPercent, end(1))];
}

async function scanEvidence(
  projectDir: string,
  { result, summary, classes }: ScanSource,
  classNames: string[],
): Promise<Evidence & { defects: Sized[] }> {
  const { pores } = await readResult<ScanResult>(projectDir, result);
  const { partVolumeMm3, voxelUm } = summary;
  const kept = [...pores.volumeMm3.keys()].filter((pore) => classNames[classes[pore]] !== ARTEFACT);
  const percentOf = (column: Float64Array): number =>
    (100 * sum(kept.map((pore) => column[pore] || 0))) / (partVolumeMm3 ?? NaN);
  // A size is good to one voxel, so a surface to half of one.
  const [value, margin] = [percentOf(pores.volumeMm3), (percentOf(pores.surfaceMm2) * (voxelUm ?? 0)) / 2000];
  return {
    method: 'CT',
    porosity:
      partVolumeMm3 === null
        ? 'A pore table does not say how large the part is.'
        : { value, interval: [Math.max(0, value - margin), value + margin] },
    defects: kept.map((pore) => ({
      sizeUm: diameterUm(pores.volumeMm3[pore]),
      marginUm: voxelUm ?? 0,
      isLackOfFusion: classNames[classes[pore]] === LACK_OF_FUSION,
    })),
    withoutClasses: classes.includes(-1) ? 'Some pores have no type.' : null,
    smallestUm: voxelUm ?? 0,
  };
}

export async function assess({ projectDir, subject, criteria, classNames }: AssessInput): Promise<Assessment> {
  const { sections, porosityPercent: value } = subject;
  const read = [];
  for (const [index, source] of sections.entries())
    read.push(await readSection(projectDir, source, index, criteria.fieldMm2));
  const fields = read.flatMap((one) => one.fields);
  const defects = read.flatMap((one) => one.defects).sort((a, b) => b.sizeUm - a.sizeUm);

  const thresholdBand = thresholdBandOf(subject);
  const fieldInterval =
    fields.length > 1
      ? (meanInterval(fields.map((field) => field.porosityPercent)).map((end) => Math.max(0, end)) as Interval)
      : null;
  const ends = [value ?? 0, ...(thresholdBand ?? []), ...(fieldInterval ?? [])];
  const lacking = (test: (source: SectionSource) => boolean, what: string): string | undefined =>
    sections
      .filter(test)
      .map(({ name }) => `There is no ${what} for ${name}.`)
      .at(0);
  const unmeasured = lacking(({ summary }) => summary.porosityPercent === null, 'porosity figure');
  const unsized = unmeasured ?? lacking(({ scale }) => !scale, 'scale');
  const porosity =
    unmeasured ??
    (value === null ? 'There is no section.' : { value, interval: [Math.min(...ends), Math.max(...ends)] as Interval });
  const smallestUm =
    unsized || sections.length === 0
      ? null
      : Math.max(
          ...sections.map(({ summary, scale }) =>
            scale ? 2 * Math.sqrt((summary.smallestDefectPx * pixelAreaUm2(scale)) / Math.PI) : 0,
          ),
        );

  const fromScans = await Promise.all(subject.scans.map((scan) => scanEvidence(projectDir, scan, classNames)));
  const withoutClasses = defects.some((defect) => defect.class === '') ? 'Some defects have no class.' : null;
  const fromSections: Evidence = {
    method: 'Sections',
    porosity,
    defects: unsized ?? defects,
    withoutClasses,
    smallestUm: smallestUm ?? 0,
  };
  const checks = [...(sections.length > 0 ? [fromSections] : []), ...fromScans].flatMap((evidence) =>
    checksOf(evidence, criteria),
  );
  const isNear = ({ sizeUm, isLackOfFusion }: Sized): boolean =>
    [
      criteria.largestUm,
      isLackOfFusion ? criteria.largestLackOfFusionUm : null,
      ...criteria.counts.map(({ aboveUm }) => aboveUm),
    ].some((limit) => limit && Math.abs(sizeUm / limit - 1) < NEAR_SHARE);
  return {
    ...{ verdict: overallVerdict(checks), checks, porosity, thresholdBand, fieldInterval, smallestUm, fields },
    extremes:
      unsized ??
      extremesOf(
        fields.map(({ largest }) => largest),
        Math.max(...read.map(({ foundUm }) => foundUm)),
        criteria,
      ),
    largest: defects.slice(0, MOST_LISTED),
    largestLackOfFusion: defects.filter(({ isLackOfFusion }) => isLackOfFusion).slice(0, MOST_LISTED),
    nearLimits: defects.filter(isNear).slice(0, 2 * MOST_LISTED),
    sizes: histogram(
      defects.map(({ sizeUm }) => sizeUm),
      (i) => classNames.indexOf(defects[i].class),
      { logarithmic: true },
    ),
    largestPoresUm: fromScans.map((evidence) =>
      evidence.defects.reduce((most, { sizeUm }) => Math.max(most, sizeUm), 0),
    ),
  };
}
