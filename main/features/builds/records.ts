import type { Project } from '../../store/project';
import type { BuildRow, PartRow } from '../../store/tables';

/** A part that still exists. What belonged to a removed part or build has none, until that is undone. */
export function partOf(project: Project, partId: number | null): PartRow | null {
  const part = partId === null ? null : project.get('parts', partId);
  return part && !part.removed && !project.get('builds', part.buildId).removed ? part : null;
}

export function buildOf(project: Project, partId: number | null): BuildRow | null {
  const part = partOf(project, partId);
  return part && project.get('builds', part.buildId);
}

export function liveParts(project: Project): PartRow[] {
  return project.all('parts').filter(({ id }) => partOf(project, id));
}
