import type { Project } from '../../store/project';
import type { LabelledAnalysis } from '../../workers/labelled';
import { partOf } from '../builds/records';
import { allEntries } from '../micrographs/catalogue';
import { opinionsOn } from './label-index';

/** Every current analysis with the labels that count in it, as the learners take them. */
export function labelledAnalyses(project: Project): (LabelledAnalysis & { name: string; labelIds: number[] })[] {
  return allEntries(project).map(({ micrograph, analysis }) => {
    const labels = [...opinionsOn(project, 'analysis', analysis.id).allCurrent()];
    return {
      id: analysis.id,
      name: micrograph.name.replace(/\.\w+$/, ''),
      file: analysis.file,
      pixel: analysis.scale && { umPerPx: analysis.scale.umPerPx, aspect: analysis.scale.aspect },
      group: partOf(project, micrograph.partId) ? `part ${micrograph.partId ?? 0}` : `micrograph ${micrograph.id}`,
      defects: labels.map(([defect]) => defect),
      classes: labels.map(([, label]) => label.class),
      labelIds: labels.map(([, label]) => label.id),
    };
  });
}
