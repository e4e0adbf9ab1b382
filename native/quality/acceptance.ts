// Limits, and whether a part keeps within them.
import { z } from 'zod';
import type { Interval } from '../statistics/intervals';
import { figure, percent } from '../wording';

const optional = z.number().positive().max(1e9).nullable().default(null);

/** A customer's limits, and what the statistics refer to. Each setting's label is declared here, for forms and reports. */
export const criteriaSchema = z.object({
  porosityPercent: optional.meta({ title: 'Most porosity (%)' }),
  largestUm: optional.meta({ title: 'Largest defect (µm)' }),
  largestLackOfFusionUm: optional.meta({ title: 'Largest lack of fusion (µm)' }),
  counts: z
    .array(z.object({ aboveUm: z.number().positive(), most: z.int().min(0) }))
    .max(10)
    .default([]),
  fieldMm2: z.number().min(0.001).max(1000).default(0.25).meta({ title: 'Area of a field (mm²)' }),
  referenceMm2: z.number().positive().default(100).meta({ title: 'Expect the largest defect in an area of (mm²)' }),
  referenceMm3: optional.meta({ title: 'Or in a volume of (mm³)' }),
  hardnessHv: optional.meta({ title: 'Hardness, for the fatigue estimate (HV)' }),
});
export type Criteria = z.infer<typeof criteriaSchema>;

/** Worst first. */
export const VERDICTS = { fail: 'Fail', unknown: 'Not judged', close: 'Too close to call', pass: 'Pass' };
export type Verdict = keyof typeof VERDICTS;

export interface Measured {
  value: number;
  interval: Interval;
}

/** A defect's size, and how far the measurement may be off. */
export interface Sized {
  sizeUm: number;
  marginUm: number;
  isLackOfFusion: boolean;
}

/** What one method found in a part. In place of a figure stands the reason that there is none. */
export interface Evidence {
  method: 'Sections' | 'CT';
  porosity: Measured | string;
  defects: Sized[] | string;
  /** Why lack of fusion cannot be told from other defects. */
  withoutClasses: string | null;
  /** The evidence says nothing of defects below this. */
  smallestUm: number;
}

export interface Check {
  title: string;
  method: Evidence['method'];
  unit: '%' | 'µm' | '';
  limit: number;
  measured: Measured | string;
  verdict: Verdict;
}

function largestOf(defects: Sized[]): Measured {
  const most = (margins: number): number =>
    defects.reduce((size, { sizeUm, marginUm }) => Math.max(size, sizeUm + margins * marginUm), 0);
  return { value: most(0), interval: [most(-1), most(1)] };
}

function countAbove(defects: Sized[], aboveUm: number): Measured {
  const above = (margins: number): number =>
    defects.filter(({ sizeUm, marginUm }) => sizeUm + margins * marginUm > aboveUm).length;
  return { value: above(0), interval: [above(-1), above(1)] };
}

export function checksOf(
  { method, porosity, defects, withoutClasses, smallestUm }: Evidence,
  criteria: Criteria,
): Check[] {
  const check = (
    title: string,
    unit: Check['unit'],
    limit: number | null,
    measure: () => Measured | string,
    sizeUm = Infinity,
  ): Check[] => {
    if (limit === null) return [];
    const found = measure();
    const fails = typeof found !== 'string' && found.interval[0] > limit;
    const measured =
      !fails && typeof found !== 'string' && sizeUm < smallestUm
        ? `Defects below ${figure(smallestUm)} µm cannot be detected.`
        : found;
    const verdict =
      typeof measured === 'string' ? 'unknown' : fails ? 'fail' : measured.interval[1] > limit ? 'close' : 'pass';
    return [{ title, method, unit, limit, measured, verdict }];
  };
  const ofDefects = (measure: (all: Sized[]) => Measured | string) => (): Measured | string =>
    typeof defects === 'string' ? defects : measure(defects);
  const { porosityPercent, largestUm, largestLackOfFusionUm: largestLofUm, counts } = criteria;
  return [
    ...check('Porosity', '%', porosityPercent, () => porosity),
    ...check('Largest defect', 'µm', largestUm, ofDefects(largestOf), largestUm ?? 0),
    ...check(
      'Largest lack of fusion',
      'µm',
      largestLofUm,
      ofDefects((all) => withoutClasses ?? largestOf(all.filter(({ isLackOfFusion }) => isLackOfFusion))),
      largestLofUm ?? 0,
    ),
    ...counts.flatMap(({ aboveUm, most }) =>
      check(
        `Defects above ${aboveUm} µm`,
        '',
        most,
        ofDefects((all) => countAbove(all, aboveUm)),
        aboveUm,
      ),
    ),
  ];
}

/** A limit that one method cannot judge is settled by the other, if that can. */
export function overallVerdict(checks: Check[]): Verdict {
  const counted = checks.filter(
    ({ title, verdict }) =>
      verdict !== 'unknown' || !checks.some((other) => other.title === title && other.verdict !== 'unknown'),
  );
  return (
    (Object.keys(VERDICTS) as Verdict[]).find((verdict) => counted.some((check) => check.verdict === verdict)) ??
    'unknown'
  );
}

export function inUnit(value: number, unit: Check['unit']): string {
  return unit === '%' ? percent(value) : unit === '' ? figure(value, 1) : `${figure(value)} ${unit}`;
}

export function measuredText(measured: Measured | string, unit: Check['unit']): string {
  if (typeof measured === 'string') return measured;
  const [value, low, high] = [measured.value, ...measured.interval].map((one) => inUnit(one, unit));
  return low === high ? value : `${value} (${low} to ${high})`;
}
