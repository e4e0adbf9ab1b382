import { NO_CLASS } from '../../../native/learning/predictions';
import { defectRows, firstRows, type DefectKey } from '../../../native/learning/defect-rows';
import { explain } from '../../formats/file-errors';
import type { Project } from '../../store/project';
import type { LiveRequest, Suggestions } from '../../workers/suggest';
import type { Core } from '../core';
import { activeModel, modelPath } from '../models/records';
import { labelsVersion } from './label-index';
import { labelledAnalyses } from './labelled-analyses';

/** Suggestions that follow the labels, one round behind. They are never stored, and never count in a result. */
class Live {
  suggestions: Suggestions | null = null;
  failure: string | null = null;
  round: Promise<void> | null = null;
  private offsets = new Map<number, number>();
  private signature = '';

  constructor(private readonly project: Project) {}

  request(): LiveRequest {
    return {
      projectDir: this.project.dir,
      analyses: labelledAnalyses(this.project),
      modelPath: modelPath(this.project, activeModel(this.project)),
    };
  }

  /** Starts a round if anything has changed since the last, and none is running. */
  keepUp(core: Core): this {
    const { project } = this;
    const signature = [
      labelsVersion(project),
      project.setting('modelId'),
      project.all('micrographs').map(({ analysisId, removed }) => removed || analysisId),
    ].join();
    if (this.round || signature === this.signature) return this;
    this.signature = signature;
    const request = this.request();
    const rows = defectRows(
      request.analyses.map(({ id }) => ({ id, count: project.get('analyses', id).areasPx.length })),
    );
    this.round = core.learner
      .run('suggest', request)
      .then(
        (suggestions) => void Object.assign(this, { suggestions, offsets: firstRows(rows), failure: null }),
        (error: unknown) => void (this.failure = explain(error)),
      )
      .finally(() => {
        this.round = null;
        core.changed();
      });
    return this;
  }

  suggestionFor({ analysisId, index }: DefectKey): { class: string; confidence: number } | null {
    const offset = this.offsets.get(analysisId);
    if (!this.suggestions || offset === undefined) return null;
    const { names, classes, confidences } = this.suggestions;
    return classes[offset + index] === NO_CLASS
      ? null
      : { class: names[classes[offset + index]], confidence: confidences[offset + index] };
  }
}

const makeLive = (project: Project): Live => new Live(project);

export function liveOf(project: Project): Live {
  return project.memo(makeLive);
}
