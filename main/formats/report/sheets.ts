import { VERDICTS, type Measured } from '../../../native/quality/acceptance';
import type { Sheet, Value } from '../table-export';
import type { ReportContent, ReportStatus } from './content';

const ranged = (measured: Measured | string): Value[] =>
  typeof measured === 'string' ? [null, null, null, measured] : [measured.value, ...measured.interval, null];

/** The report's own tables, unrounded. */
export function reportSheets(
  { parts, audit, history, ...content }: ReportContent,
  { signed, isSuperseded }: ReportStatus,
): Sheet[] {
  const sheet = (name: string, headers: string, rows: Value[][]): Sheet => ({
    name,
    headers: headers.split(' '),
    rows,
  });
  return [
    sheet(
      'Report',
      'fact value',
      Object.entries({
        title: content.title,
        project: content.project,
        simulated: content.isSimulated,
        limits: content.criteriaTitle,
        number: signed?.number ?? 'draft',
        signed_by: signed?.person ?? null,
        at: content.at,
        superseded: isSuperseded,
        history_entry: history.id,
        history_hash: history.hash,
      }),
    ),
    sheet(
      'Parts',
      'part build verdict examined_mm2 smallest_detectable_um porosity_percent porosity_low porosity_high porosity_note expected_sqrt_area_um expected_low expected_high expected_note fatigue_surface_mpa fatigue_inside_mpa',
      parts.map(({ name, build, verdict, examinedMm2, smallestUm, porosity, extremes }) => {
        const { expectedUm, fatigue } =
          typeof extremes === 'string' ? { expectedUm: extremes, fatigue: null } : extremes;
        return [
          name,
          build.at(0)?.[1] ?? null,
          VERDICTS[verdict],
          examinedMm2,
          smallestUm,
          ...ranged(porosity),
          ...ranged(expectedUm),
          fatigue?.surfaceMpa ?? null,
          fatigue?.insideMpa ?? null,
        ];
      }),
    ),
    sheet(
      'Limits',
      'part limit_on from unit at_most found low high note verdict',
      parts.flatMap(({ name, checks }) =>
        checks.map(({ title, method, unit, limit, measured, verdict }) => [
          name,
          title,
          method,
          unit,
          limit,
          ...ranged(measured),
          VERDICTS[verdict],
        ]),
      ),
    ),
    sheet(
      'Classes',
      'part class count area_percent',
      parts.flatMap(({ name, classes }) => classes.map((total) => [name, total.name, total.count, total.areaPercent])),
    ),
    sheet(
      'Fields',
      'part micrograph left_px top_px porosity_percent largest_sqrt_area_um',
      parts.flatMap(({ name, fields, sections }) =>
        fields.map(({ section, box, porosityPercent, largest }) => [
          name,
          sections[section].name,
          box.left,
          box.top,
          porosityPercent,
          largest,
        ]),
      ),
    ),
    sheet(
      'CT',
      'part scan pores volume_mm3 porosity_percent largest_um voxel_um sha256',
      parts.flatMap(({ name, scans, largestPoresUm }) =>
        scans.map(({ summary, ...scan }, i) => [
          name,
          scan.name,
          summary.count,
          summary.totalVolumeMm3,
          summary.porosityPercent,
          largestPoresUm[i],
          summary.voxelUm,
          scan.sha256,
        ]),
      ),
    ),
    sheet(
      'Audit',
      'class predicted corrected low high',
      audit?.score?.counts.map(({ name, predicted, corrected, interval }) => [
        name,
        predicted,
        corrected,
        ...interval,
      ]) ?? [],
    ),
  ];
}
