// Tells the totals and statistics that people put under a table from its rows.
import { mean, quantile, sum } from '../../native/statistics/summary';
import { roughNumber, type Cell } from './table-numbers';

const TOTAL = /^((grand )?totals?\b|sum(me|mary)?\b|gesamt|end of\b)/i;

/** Each name of a statistic, with the values that a spreadsheet may have for it. */
const STATISTICS: [RegExp, (values: number[]) => number[]][] = [
  [/^(mean\b|average\b|mittelwert)/i, (values) => [mean(values)]],
  [
    /^median\b/i,
    (values) => [
      (quantile(values, 0.5) -
        quantile(
          values.map((value) => -value),
          0.5,
        )) /
        2,
    ],
  ],
  [/^min(imum)?\b/i, (values) => [quantile(values, 0)]],
  [/^max(imum)?\b/i, (values) => [quantile(values, 1)]],
  [/^(std|standard ?dev)/i, deviations],
];

function deviations(values: number[]): number[] {
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  return [values.length - 1, values.length].map((count) => Math.sqrt(squares / count));
}

export function namesStatistic(firstCell: string): boolean {
  return STATISTICS.some(([name]) => name.test(firstCell));
}

/** "Total" ends a table, but a specimen may well be called "Max 3". */
export function isSummary(firstCell: string): boolean {
  return (TOTAL.test(firstCell) || namesStatistic(firstCell)) && !/\d/.test(firstCell);
}

/** Whether a row called "Max" holds the maxima of the rows above, to the digits that it shows. If not, it is a specimen. */
export function isStatisticOf(row: Cell[], above: Cell[][]): boolean {
  const statistic = STATISTICS.find(([name]) => name.test(String(row[0]).trim()))?.[1];
  return row.every((cell, column) => {
    const stated = roughNumber(cell);
    const values = above.map((other) => roughNumber(other[column] ?? '')).filter(Number.isFinite);
    if (!statistic || Number.isNaN(stated) || values.length === 0) return true;
    const lastDigit = 10 ** -(/[.,](\d*)/.exec(String(cell))?.[1].length ?? 0);
    // The rows above may be rounded too.
    return statistic(values).some((value) => Math.abs(value - stated) <= 0.51 * lastDigit + 1e-4 * Math.abs(value));
  });
}
