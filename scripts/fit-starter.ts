// Usage: npm run fit-starter -- path/to/ti64-features.csv
import { writeFileSync } from 'node:fs';
import { readFeatureTable } from '../main/formats/feature-table';
import { modelToText } from '../main/formats/model-file';
import { crossValidate } from '../native/learning/cross-validation';
import { chooseInputs } from '../native/learning/inputs';
import { LEARNERS } from '../native/learning/learners';
import { countClasses } from '../native/learning/matrix';
import { fitClassifier, indexClasses } from '../native/learning/model';
import { groupFolds } from '../native/learning/validation';
import { mean, range } from '../native/statistics/summary';
import { serially } from '../native/thread-tasks';

const SEED = 1;
const REPEATS = 5;
const learner = { ...LEARNERS.forest, trees: 200, smallestLeaf: 3 };
const { subjects, classes, groups } = await readFeatureTable(process.argv[2]);
if (!groups) throw new Error('The table needs its “specimen” column.');
const labelled = { subjects, ...indexClasses(classes) };
const method = { inputs: chooseInputs('starter', subjects), learner, seed: SEED };

const classifier = await fitClassifier(labelled, method, serially);
// One defect is 0.11 points, so a single draw of the folds would be mostly luck.
const splits = range(REPEATS).map((repeat) => groupFolds(groups, 5, SEED + repeat));
const scores = await Promise.all(
  splits.map(async (folds) => (await crossValidate(labelled, method, folds, serially)).scores),
);
const accuracy = mean(scores.map((one) => one.accuracy));
const balancedAccuracy = mean(scores.map((one) => one.balancedAccuracy));
const counts = countClasses(labelled.classes, labelled.classNames.length);
const sizes = classifier.ranges.flatMap(({ low, high }) => [low[0], high[0]]);

const card = {
  name: 'Starter',
  data: `${subjects.count} defects from ${new Set(groups).size} specimens, labelled by staff of Leibniz-IWT`,
  credit:
    'Meluhn, Müller, Altmann, Benthien and Toenjes (2023), PBF-LB/M Ti6Al4V Micrographs and Labeled Manufacturing Defects, doi 10.5281/zenodo.8303011, CC BY 4.0',
  alloy: 'Ti-6Al-4V, laser powder bed fusion',
  sizeRange: `${Math.min(...sizes).toFixed(0)} to ${Math.max(...sizes).toFixed(0)} µm equivalent diameter`,
  method: `A random forest of ${learner.trees} trees on size, solidity and circularity`,
  seed: SEED,
  labelCounts: Object.fromEntries(labelled.classNames.map((name, index) => [name, counts[index]])),
  validation: { scheme: `5 folds by specimen, the mean of ${REPEATS} draws`, accuracy, balancedAccuracy },
  limits: [
    'Staff chose clear examples, and few lie between 14 and 25 µm. The paper’s own model fell from 95% to 92% on whole micrographs, so expect less than the score here.',
    'No process pore in the data exceeds 23 µm, so every larger round pore is called “keyhole or large gas pore”.',
    'It knows one alloy, and no cracks or artefacts.',
    'It needs a scale, and holds from 0.2 to 3 µm per pixel.',
  ],
};
writeFileSync('resources/starter-model.json', modelToText({ card, classifier }));
console.log(card.validation);
