import { commands, refresh } from '../shared/api';
import { pickFolder, pickSavePath } from '../shared/pick';

export async function openProject(dir?: string): Promise<void> {
  dir ??= await pickFolder('Open a project folder');
  if (dir) await commands.projects.open.mutate({ dir, mode: 'open' }).then(refresh);
}

export async function newProject(): Promise<void> {
  const dir = await pickSavePath('Name the new project’s folder', 'New project');
  if (dir) await commands.projects.open.mutate({ dir, mode: 'create' }).then(refresh);
}

export async function newDemo(): Promise<void> {
  const dir = await pickSavePath('Name the demonstration project’s folder', 'PoreLens demonstration');
  if (dir) await commands.projects.createDemo.mutate(dir);
}

export async function closeProject(): Promise<void> {
  await commands.projects.close.mutate().then(refresh);
}
