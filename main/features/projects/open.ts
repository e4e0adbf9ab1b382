import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { explain } from '../../formats/file-errors';
import { UNFINISHED_SUFFIX } from '../../formats/stored-files';
import { backUp } from '../../store/backups';
import { Project, type OpenMode } from '../../store/project';
import type { Core } from '../core';
import { addStarter } from '../models/records';
import { recipeFor } from '../recipes/records';

const MOST_RECENT = 10;
const BACKUP_EVERY_MS = 600_000;

export async function openProject(core: Core, dir: string, mode: OpenMode): Promise<Project> {
  if (core.project?.dir === dir && mode !== 'create') return core.project;
  const project = Project.open(dir, mode);
  if (mode !== 'read') {
    try {
      project.person = core.preferences.values.person;
      await removeUnfinishedFiles(project.dir);
      if (project.setting('modelId') === undefined) await setUp(project);
      else await tryBackingUp(project);
      const timer = setInterval(
        () => (project.isOpen ? void tryBackingUp(project) : clearInterval(timer)),
        BACKUP_EVERY_MS,
      ).unref();
    } catch (error) {
      project.close();
      throw error;
    }
  }
  if (core.host !== 'cli') {
    const recent = (dirs: string[]): string[] =>
      [project.dir, ...dirs.filter((other) => other !== project.dir)].slice(0, MOST_RECENT);
    core.pool.warm();
    core.viewer.warm();
    // The list is a convenience, and no reason to refuse a project.
    await core.preferences
      .update(({ recentProjects }) => ({ recentProjects: recent(recentProjects) }))
      .catch(() => undefined);
  }
  core.setProject(project);
  return project;
}

/** A backup that does not fit on the disk is no reason to keep people from their project. */
function tryBackingUp({ dir, database }: Project): Promise<void> {
  return backUp(dir, database).catch((error: unknown) => console.error(`No backup was made. ${explain(error)}`));
}

async function setUp(project: Project): Promise<void> {
  const recipe = recipeFor(project, 'default');
  const model = await addStarter(project);
  project.change('project.create', 'Created the project', (writer) => {
    writer.set('recipeId', recipe.id);
    writer.set('modelId', model.id);
  });
}

/** What a killed process left half written. */
async function removeUnfinishedFiles(dir: string): Promise<void> {
  for (const folder of ['files', 'results', 'backups']) {
    const names = await readdir(join(dir, folder)).catch(() => []);
    await Promise.all(
      names
        .filter((name) => name.endsWith(UNFINISHED_SUFFIX))
        .map((name) => rm(join(dir, folder, name), { force: true, recursive: true })),
    );
  }
}
