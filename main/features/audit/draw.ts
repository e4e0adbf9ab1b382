import { InputError } from '../../../native/input-error';
import { seededRandom, shuffled } from '../../../native/statistics/random';
import { allocate } from '../../../native/statistics/stratified';
import { sum } from '../../../native/statistics/summary';
import { count, plural } from '../../../native/wording';
import type { Project } from '../../store/project';
import type { AuditRow } from '../../store/tables';
import { buildOf } from '../builds/records';
import { opinionsOn } from '../labels/label-index';
import { diametersOf } from '../labels/queues';
import { imageEntries } from '../micrographs/catalogue';
import { modelTitle } from '../models/records';

/** Equivalent diameters in µm, or in pixels without a scale. */
const SIZE_BOUNDS = [15, 50];

/** Draws a sample by predicted class and size, in an order that gives neither away. Null builds are all micrographs. */
export function drawAudit(
  project: Project,
  { buildIds, size, seed }: { buildIds: number[] | null; size: number; seed: number },
): AuditRow {
  const entries = imageEntries(project).filter(
    ({ micrograph, model }) => model && (buildIds?.includes(buildOf(project, micrograph.partId)?.id ?? 0) ?? true),
  );
  const models = [...new Set(entries.flatMap(({ model }) => model ?? []))];
  const trainedOn = new Set(models.flatMap(({ labelIds }) => labelIds));
  const strata = new Map<string, { analysisId: number; index: number; predicted: string }[]>();
  let trained = 0;
  for (const entry of entries) {
    const { analysis, classes } = entry;
    const [opinions, diameterOf] = [opinionsOn(project, 'analysis', analysis.id), diametersOf(entry)];
    // The pieces of a labelled defect that has since split or merged trained the model too.
    const unclear = new Set(opinions.unclear.flatMap(({ label, defects }) => (trainedOn.has(label.id) ? defects : [])));
    classes.predicted.forEach((predicted, index) => {
      if (unclear.has(index) || opinions.byDefect.get(index)?.some(({ id }) => trainedOn.has(id))) {
        trained++;
        return;
      }
      const key = `${predicted} ${SIZE_BOUNDS.filter((bound) => diameterOf(index) >= bound).length}`;
      if (!strata.has(key)) strata.set(key, []);
      strata.get(key)?.push({ analysisId: analysis.id, index, predicted: classes.names[predicted] });
    });
  }
  const populations = [...strata.values()].map(({ length }) => length);
  if (size > sum(populations))
    throw new InputError(
      `A sample of ${count(size)} is larger than the ${plural(sum(populations), 'classified defect')} to draw from${trained > 0 ? `, without the ${count(trained)} that trained the model` : ''}.`,
    );
  if (size < strata.size)
    throw new InputError(`A sample needs at least ${strata.size} defects here, one for each class and size.`);

  const [random, sizes] = [seededRandom(seed), allocate(populations, size)];
  const drawn = [...strata.values()].flatMap((defects, stratum) =>
    shuffled(defects, random)
      .slice(0, sizes[stratum])
      .map((defect) => ({ ...defect, stratum })),
  );
  const items = shuffled(drawn, random).map((defect) => {
    const first = opinionsOn(project, 'analysis', defect.analysisId)
      .byDefect.get(defect.index)
      ?.find((label) => !label.undone && label.class);
    return { ...defect, firstLabel: first?.class ? { class: first.class, person: first.person } : null };
  });
  const builds = buildIds?.map((id) => project.get('builds', id).name).join(', ') ?? 'the whole project';
  return project.change(
    'audit.draw',
    `Drew a blind audit of ${plural(size, 'defect')} from ${builds}, with the seed ${seed}`,
    (writer) =>
      writer.add('audits', {
        at: writer.at,
        seed,
        builds,
        models: models.map((model) => ({
          id: model.id,
          title: modelTitle(model),
          isStarter: model.origin === 'starter',
        })),
        analysisIds: entries.map(({ analysis }) => analysis.id),
        populations,
        trained,
        items,
        isFinished: false,
      }),
  );
}
