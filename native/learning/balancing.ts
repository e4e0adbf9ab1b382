import { concatenate, type Parallel } from '../parallel';
import { seededRandom, shuffled } from '../statistics/random';
import { range } from '../statistics/summary';
import { newMatrix, pickExamples, pickRows, stackRows, type Examples } from './matrix';
import { buildIndex, findNeighbours } from './neighbour-index';
import { applyScaling, standardScaling } from './scaling';

const SMOTE_NEIGHBOURS = 5;

export type Balancing = 'undersampling' | 'smote';

/** Examples with as many rows of each class. */
export async function balance(examples: Examples, how: Balancing, seed: number, parallel: Parallel): Promise<Examples> {
  return how === 'smote' ? smote(examples, seed, parallel) : undersample(examples, seed);
}

function rowsByClass({ classes, classCount }: Examples): number[][] {
  const rows = range(classCount).map((): number[] => []);
  classes.forEach((index, row) => rows[index].push(row));
  return rows;
}

/** Keeps as many random rows of each class as the rarest has. */
function undersample(examples: Examples, seed: number): Examples {
  const present = rowsByClass(examples).filter(({ length }) => length > 0);
  const fewest = Math.min(...present.map(({ length }) => length));
  const random = seededRandom(seed);
  return pickExamples(
    examples,
    present.flatMap((rows) => shuffled(rows, random).slice(0, fewest)),
  );
}

/** Fills each class up to the commonest with points between a row and one of its five nearest of the same class. */
async function smote(examples: Examples, seed: number, parallel: Parallel): Promise<Examples> {
  const { features, classCount } = examples;
  const { columns } = features;
  const byClass = rowsByClass(examples);
  const most = Math.max(...byClass.map(({ length }) => length));
  const random = seededRandom(seed);
  const [parts, classes] = [[features], [examples.classes]];
  for (const [index, rows] of byClass.entries()) {
    if (rows.length === 0 || rows.length === most) continue;
    const own = pickRows(features, rows);
    const standard = applyScaling(own, standardScaling(own));
    const { k, rows: nearest } = await findNeighbours(buildIndex(standard), standard, SMOTE_NEIGHBOURS + 1, parallel);
    const made = newMatrix(most - rows.length, columns);
    for (let at = 0; at < made.data.length; at += columns) {
      const from = Math.floor(random() * rows.length);
      const to = nearest[from * k + Math.min(k - 1, 1 + Math.floor(random() * (k - 1)))];
      const share = random();
      for (let column = 0; column < columns; column++)
        made.data[at + column] =
          own.data[from * columns + column] * (1 - share) + own.data[to * columns + column] * share;
    }
    parts.push(made);
    classes.push(new Uint8Array(made.rows).fill(index));
  }
  return { features: stackRows(parts, columns), classes: concatenate(Uint8Array, classes), classCount };
}
