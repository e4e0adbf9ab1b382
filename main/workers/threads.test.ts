import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fitClassifier } from '../../native/learning/model';
import { chooseMethod } from '../../native/learning/methods';
import { seededRandom } from '../../native/statistics/random';
import { range } from '../../native/statistics/summary';
import { serially } from '../../native/thread-tasks';
import { readModel } from '../formats/model-file';
import { porelens, scratchDir } from '../testing';
import { readTraining } from './labelled';

test.each(['bagged-trees', 'network'])('%s is the same on all cores as on one thread', async (learner) => {
  const [path, out] = ['table.csv', 'model.json'].map((name) => join(scratchDir(), name));
  const random = seededRandom(1);
  writeFileSync(
    path,
    [
      'a,b,class',
      ...range(30_000)
        .map(() => [random(), random()])
        .map(([a, b]) => `${a},${b},${a * b > 0.3 * random() ? 'x' : 'y'}`),
    ].join('\n'),
  );
  porelens('train', path, '--learner', learner, '--iterations', '20', '--folds', '0', '--out', out);
  const { labelled } = await readTraining({ kind: 'path', path, umPerPx: null }, 'shape', () => {});
  const alone = await fitClassifier(
    labelled,
    chooseMethod({ inputs: 'shape', learner, iterations: 20, seed: 1 }, labelled),
    serially,
  );
  const text = (value) =>
    JSON.stringify(value, (_, part) =>
      ArrayBuffer.isView(part) ? part.join() : part?.constructor === Object ? Object.entries(part).sort() : part,
    );
  expect(text((await readModel(out)).classifier.learner) === text(alone.learner)).toBe(true);
});
