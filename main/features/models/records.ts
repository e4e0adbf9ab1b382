import { modelToText, type Model } from '../../formats/model-file';
import { storeBytes, storedPath } from '../../formats/stored-files';
import type { Project, Writer } from '../../store/project';
import type { ModelRow } from '../../store/tables';
import { projectClasses } from '../micrographs/catalogue';

export function activeModel(project: Project): ModelRow {
  return project.get('models', project.setting('modelId') ?? 0);
}

export function modelPath(project: Project, model: ModelRow): string {
  return storedPath(project.dir, model.file);
}

export function modelTitle({ id, card }: ModelRow): string {
  return `${card.name} (model ${id})`;
}

/** Adds the names that the project does not know yet to its own classes. */
export function addClasses(project: Project, writer: Writer, names: string[]): void {
  const known = projectClasses(project).map(({ name }) => name);
  const added = [...new Set(names)].filter((name) => !known.includes(name));
  if (added.length > 0) writer.set('ownClasses', [...(project.setting('ownClasses') ?? []), ...added]);
}

/** Models never change, so one that the project already holds is not added again. */
export function addModel(
  project: Project,
  model: Pick<ModelRow, 'origin' | 'subject' | 'file' | 'card' | 'classes'> & Partial<ModelRow>,
): ModelRow {
  return (
    project.all('models').find(({ file }) => file === model.file) ??
    project.change('model.add', `Added the model ${model.card.name}`, (writer) => {
      if (model.subject !== 'table') addClasses(project, writer, model.classes);
      return writer.add('models', {
        reportFile: null,
        labelIds: [],
        recipeId: null,
        at: writer.at,
        person: writer.person,
        ...model,
      });
    })
  );
}

export async function storeModel(
  project: Project,
  model: Model,
  origin: ModelRow['origin'],
  subject: ModelRow['subject'],
): Promise<ModelRow> {
  const file = await storeBytes(project.dir, modelToText(model), '.json');
  return addModel(project, { origin, subject, file, card: model.card, classes: model.classifier.classes });
}

/** A project keeps its own copy, so that its results still name their model after the starter has been refitted. */
export async function addStarter(project: Project): Promise<ModelRow> {
  return storeModel(project, (await import('../../formats/starter-model')).starterModel(), 'starter', 'defects');
}
