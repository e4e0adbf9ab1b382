// A model is one JSON file of data. Long arrays of numbers are little-endian bytes in base64.
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { WINDOW_PITCH, WINDOW_SIDE } from '../../native/imaging/defect-window';
import { InputError } from '../../native/input-error';
import { MOST_CLASSES } from '../../native/learning/classes';
import { INPUT_KINDS, namesMatch } from '../../native/learning/inputs';
import type { Learner } from '../../native/learning/learners';
import type { Classifier } from '../../native/learning/model';
import type { Tree } from '../../native/learning/trees';
import { sha256 } from './stored-files';

const FORMAT = 'porelens-model';
const VERSION = 1;
const MOST_BYTES = 500e6;

const cardSchema = z.object({
  name: z.string(),
  /** What it learned from, and whose work that is. */
  data: z.string(),
  credit: z.string().optional(),
  alloy: z.string().optional(),
  sizeRange: z.string().optional(),
  method: z.string(),
  seed: z.number(),
  labelCounts: z.record(z.string(), z.number()),
  validation: z.object({ scheme: z.string(), accuracy: z.number(), balancedAccuracy: z.number() }).nullable(),
  limits: z.array(z.string()),
});
export type ModelCard = z.infer<typeof cardSchema>;

export interface Model {
  card: ModelCard;
  classifier: Classifier;
}

function packed<Values>(kind: new (buffer: ArrayBuffer) => Values): z.ZodType<Values> {
  return z.string().transform((text) => new kind(new Uint8Array(Buffer.from(text, 'base64')).buffer));
}
const [floats, integers] = [packed(Float32Array), packed(Int32Array)];
const numbers = z.array(z.number());
const count = z.int().min(1).max(100_000);
const scaling = z.object({ centres: numbers, spreads: z.array(z.number().positive()) });

const single = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('trees'),
    classCount: count,
    importances: numbers,
    trees: z.array(z.object({ features: integers, thresholds: floats, children: integers, shares: floats })).min(1),
  }),
  z.object({ kind: z.literal('network'), classCount: count, units: count, scaling, weights: floats }),
  z.object({
    kind: z.literal('neighbours'),
    classCount: count,
    k: count,
    scaling,
    points: floats,
    classes: packed(Uint8Array),
  }),
]);

const classifierSchema = z.object({
  classes: z.array(z.string()).min(2).max(MOST_CLASSES),
  inputs: z.object({ kind: z.enum(INPUT_KINDS), inMicrometres: z.boolean(), names: z.array(z.string()).min(1) }),
  pca: z.object({ components: count, weights: floats, centre: numbers, explained: numbers }).optional(),
  learner: z.union([
    single,
    z.object({ kind: z.literal('committee'), classCount: count, members: z.array(single).min(1) }),
  ]),
  classWeights: z.array(z.number().min(0)),
  ranges: z.array(z.object({ low: numbers, high: numbers })),
});

export function modelToText({ card, classifier }: Model): string {
  const plain: unknown = JSON.parse(
    JSON.stringify(classifier, (_, value: unknown) =>
      ArrayBuffer.isView(value)
        ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
        : value,
    ),
  );
  const head = JSON.stringify(
    { format: FORMAT, version: VERSION, card, sha256: sha256(JSON.stringify(plain)) },
    null,
    2,
  );
  return `${head.slice(0, -2)},\n  "classifier": ${JSON.stringify(plain)}\n}\n`;
}

export async function readModel(path: string): Promise<Model> {
  if ((await stat(path)).size > MOST_BYTES)
    throw new InputError(`${basename(path)} is over the limit of ${MOST_BYTES / 1e6} MB for a model.`);
  return parseModel(await readFile(path, 'utf8'), basename(path));
}

export function parseModel(text: string, name: string): Model {
  const damaged = new InputError(`${name} is damaged, or is not a PoreLens model. Export or train the model again.`);
  try {
    const file = z.looseObject({ format: z.literal(FORMAT), version: z.int() }).parse(JSON.parse(text.trimStart()));
    if (file.version > VERSION)
      throw new InputError(`${name} was made by a newer PoreLens. Update PoreLens to use it.`);
    const model = { card: cardSchema.parse(file.card), classifier: classifierSchema.parse(file.classifier) };
    if (file.sha256 === sha256(JSON.stringify(file.classifier)) && isSound(model.classifier)) return model;
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw damaged;
}

/** The kernels check no bounds, so every size and index is checked here. */
function isSound({ classes, inputs, pca, learner, classWeights, ranges }: Classifier): boolean {
  const features = inputs.names.length;
  const pcaFits = pca
    ? pca.components === features &&
      pca.centre.length === features &&
      pca.weights.length === WINDOW_PITCH * WINDOW_SIDE * 4 * Math.ceil(features / 4)
    : inputs.kind !== 'pixels-pca';
  const rangesFit =
    ranges.length === classes.length &&
    ranges.every(({ low, high }) => low.length === features && high.length === features);
  return (
    namesMatch(inputs) &&
    pcaFits &&
    rangesFit &&
    classWeights.length === classes.length &&
    learnerIsSound(learner, features, classes.length)
  );
}

function learnerIsSound(learner: Learner, features: number, classes: number): boolean {
  if (learner.classCount !== classes) return false;
  if (learner.kind === 'committee') return learner.members.every((member) => learnerIsSound(member, features, classes));
  if (learner.kind === 'trees') return learner.trees.every((tree) => treeIsSound(tree, features, classes));
  if (learner.scaling.centres.length !== features || learner.scaling.spreads.length !== features) return false;
  if (learner.kind === 'network')
    return learner.weights.length === learner.units * (features + 1) + classes * (learner.units + 1);
  return (
    learner.classes.length > 0 &&
    learner.points.length === learner.classes.length * features &&
    learner.classes.every((index) => index < classes)
  );
}

function treeIsSound({ features, thresholds, children, shares }: Tree, featureCount: number, classes: number): boolean {
  const size = features.length;
  const leadsOn = (feature: number, node: number): boolean =>
    feature === -1
      ? children[node] >= 0 && (children[node] + 1) * classes <= shares.length
      : feature >= 0 && feature < featureCount && children[node] > node && children[node] + 1 < size;
  return size > 0 && thresholds.length === size && children.length === size && features.every(leadsOn);
}
