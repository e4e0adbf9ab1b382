import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '../statistics/summary';
import { defectInRow, defectRows } from './defect-rows';

test('rows number every defect once, passing over analyses that have none', () =>
  fc.assert(
    fc.property(fc.array(fc.nat(3)), (counts) => {
      const rows = defectRows(counts.map((count, i) => ({ id: 10 + i, count })));
      const keys = counts.flatMap((count, i) => range(count).map((index) => ({ analysisId: 10 + i, index })));
      expect(keys.map((_, row) => defectInRow(rows, row))).toEqual(keys);
    }),
    { seed: 1 },
  ));
