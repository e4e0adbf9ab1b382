import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { range } from '../../../native/statistics/summary';
import { porelens, real, REAL_DATA, scratchDir } from '../../testing';

function table(header, rowOf, count = 60) {
  const path = join(scratchDir(), 'table.csv');
  writeFileSync(path, [header, ...range(count).map(rowOf)].join('\n'));
  return path;
}
const separable = (row) => `d${row},${row % 6},${row % 2 ? 'Oxide' : 'Key hole'},${(row % 2) * 10 + (row % 7)},1,`;
const HEADER = 'id,specimen,class,size,constant,empty';

test.each(['forest', 'bagged-trees', 'knn', 'network', 'committee'])(
  '%s trains on a table and classifies it again',
  (learner) => {
    const [source, model] = [table(HEADER, separable), join(scratchDir(), 'model.json')];
    const { json } = porelens('train', source, '--learner', learner, '--test', source, '--out', model, '--json');
    expect(json).toMatchObject({
      validation: { accuracy: 1, balancedAccuracy: 1 },
      test: { accuracy: 1 },
      notes: [expect.stringContaining('never changes'), expect.stringContaining('is empty')],
    });
    expect(porelens('classify', source, '--model', model, '--json').json.predictions.slice(0, 2)).toMatchObject([
      { id: 'd0', class: 'keyhole' },
      { id: 'd1', class: 'Oxide' },
    ]);
  },
);

test.each(['undersampling', 'smote'])('%s finds a rare class that is outvoted without it', (method) => {
  const source = table('class,size', (row) => `${row >= 150 && row % 5 === 0 ? 'rare' : 'common'},${row}`, 200);
  const recall = (...options) =>
    porelens('train', source, '--learner', 'knn', '--json', ...options).json.validation.recall[1];
  expect(recall()).toBeLessThan(0.2);
  expect(recall('--balance', method)).toBeGreaterThan(0.5);
});

test.each([
  ['at least two classes', (row) => `d,1,pore,${row},1,`, 60],
  ['too few labels', separable, 3],
  ['no column of numbers that vary', (row) => `d,1,${row % 2},5,1,`, 60],
  ['row 9, column “size”', (row) => (row === 7 ? 'd,1,Oxide,,1,' : separable(row)), 60],
])('training says what to do: %s', (message, rowOf, count) => {
  expect(porelens('train', table(HEADER, rowOf, count))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

describe.skipIf(!REAL_DATA)('real labels', () => {
  const validation = (source, ...options) =>
    porelens('train', real('labelled', source), '--json', ...options).json.validation;

  test('the default reaches 92% and 80% balanced on the IN713C crops, in folds by micrograph', () => {
    const { accuracy, balancedAccuracy, scheme } = validation('in713c-crops');
    expect(scheme).toContain('by specimen or micrograph');
    expect(accuracy).toBeGreaterThanOrEqual(0.92);
    expect(balancedAccuracy).toBeGreaterThanOrEqual(0.8);
  });

  test('the paper’s method lands within 2 points of scikit-learn’s', () => {
    const { accuracy, balancedAccuracy } = validation('in713c-crops', '--inputs', 'pixels-pca');
    expect(Math.abs(accuracy - 0.89)).toBeLessThanOrEqual(0.02);
    expect(Math.abs(balancedAccuracy - 0.712)).toBeLessThanOrEqual(0.02);
  });

  test('the paper’s five-feature forest reaches 95% by specimen', () => {
    expect(validation('ti64-features.csv', '--inputs', 'five-features').accuracy).toBeGreaterThanOrEqual(0.95);
  });
});
