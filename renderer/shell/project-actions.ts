import type { MenuAction } from '../../preload/index';
import { attempt, commands, refresh } from '../shared/api';
import { desktop, pickFolder, pickSavePath } from '../shared/pick';
import { showHelp, useDialog } from './dialogs';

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

/** Of the open project, or else of one that is chosen. */
export async function showBackups(): Promise<void> {
  const dir = (await commands.app.state.query()).project?.dir ?? (await pickFolder('Choose the project’s folder'));
  if (dir) useDialog.setState({ open: { backupsOf: dir } });
}

export function followNativeMenu(): void {
  const actions: Record<MenuAction, () => Promise<void> | void> = {
    new: newProject,
    open: openProject,
    demo: newDemo,
    restore: showBackups,
    close: closeProject,
    help: showHelp,
  };
  desktop?.onMenu((action) => attempt(async () => actions[action]()));
}
