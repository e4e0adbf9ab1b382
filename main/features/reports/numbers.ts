// A signed report may have left the lab, so its number is never given out again, not even after a restore.
import { Project } from '../../store/project';

export function lastReportNumber(project: Project): number {
  return Math.max(project.all('reports').at(-1)?.id ?? 0, project.setting('usedReportNumber') ?? 0);
}

/** 0 for a database that can no longer be read, which is a usual reason to restore one. */
export function lastReportNumberIn(dir: string): number {
  let project;
  try {
    project = Project.open(dir, 'read');
    return lastReportNumber(project);
  } catch {
    return 0;
  } finally {
    project?.close();
  }
}
