import { ALGORITHM_VERSION, type Adjustments } from '../../../native/imaging/recipe';
import { storedPath } from '../../formats/stored-files';
import type { Job } from '../../jobs/jobs';
import type { Project } from '../../store/project';
import type { MicrographRow } from '../../store/tables';
import { plural } from '../../../native/wording';
import type { Core } from '../core';
import { linkLabels } from '../labels/links';
import { activeModel, modelPath } from '../models/records';
import { eachFile, type Failure } from './batch';
import { imageEntries, resultOf, type Entry } from './catalogue';
import { addAnalysis, type GivenScale } from './records';

/** What to change. The rest stays as the micrograph's current analysis has it. */
interface Revision {
  /** Null goes back to the file's own scale. */
  scale?: GivenScale | null;
  adjustments?: Partial<Adjustments>;
  recipeId?: number;
  modelId?: number;
}

/** Revisions of one micrograph take turns, so that a new scale and a new threshold do not undo each other. */
const turns = (): Map<number, Promise<unknown>> => new Map();

export async function reanalyse(
  core: Core,
  project: Project,
  ids: number[],
  revision: Revision,
  summary: string,
): Promise<{ failures: Failure[] }> {
  const micrographs = ids.map((id) => project.get('micrographs', id));
  const { failures } = await core.jobs.start(`Analysing ${plural(ids.length, 'micrograph')}`, (job) =>
    eachFile(
      job,
      micrographs,
      ({ name }) => name,
      (micrograph) => {
        const run = (): Promise<void> => reanalyseOne(job, project, micrograph, revision, summary, ids.length === 1);
        const turn = (project.memo(turns).get(micrograph.id) ?? Promise.resolve()).then(run, run);
        project.memo(turns).set(micrograph.id, turn);
        return turn;
      },
    ),
  );
  return { failures };
}

async function reanalyseOne(
  job: Job,
  project: Project,
  micrograph: MicrographRow,
  revision: Revision,
  summary: string,
  isAlone: boolean,
): Promise<void> {
  const previous = project.get('analyses', micrograph.analysisId);
  const settings = {
    recipeId: revision.recipeId ?? previous.recipeId,
    modelId: revision.modelId ?? activeModel(project).id,
    scale: revision.scale === undefined ? (previous.scale?.origin === 'file' ? null : previous.scale) : revision.scale,
    adjustments: { ...previous.adjustments, ...revision.adjustments },
  };
  const { stored, ...output } = await job.run('analyse', {
    path: storedPath(project.dir, micrograph.file ?? ''),
    umPerPx: settings.scale?.umPerPx ?? null,
    recipe: project.get('recipes', settings.recipeId).settings,
    adjustments: settings.adjustments,
    modelPath: modelPath(project, project.get('models', settings.modelId)),
    store: { projectDir: project.dir, sha256: micrograph.sha256, isNew: false },
    isAlone,
  });
  const { defects } = await resultOf(project, { file: stored.result, summary: output.summary });
  // Nothing is awaited from here on, so a label made while the analysis ran cannot be missed.
  project.change('micrograph.analyse', `${summary}: ${micrograph.name}`, (writer) => {
    const analysis = addAnalysis(writer, micrograph.id, settings, output, stored.result);
    linkLabels(
      writer,
      project.all('labels').filter((label) => label.micrographId === micrograph.id),
      analysis.id,
      defects,
    );
  });
}

/** Whether a result comes from another recipe, algorithm or model than the project would use now. */
export function isOutdated(project: Project, { analysis, model }: Entry): boolean {
  return (
    analysis.recipeId !== project.setting('recipeId') ||
    analysis.algorithmVersion !== ALGORITHM_VERSION ||
    (model !== null && model.id !== project.setting('modelId'))
  );
}

export function refreshOutdated(core: Core, project: Project): Promise<{ failures: Failure[] }> {
  const ids = imageEntries(project).flatMap((entry) => (isOutdated(project, entry) ? [entry.micrograph.id] : []));
  return reanalyse(core, project, ids, { recipeId: project.setting('recipeId') }, 'Analysed by the current recipe');
}
