import type { Action } from './run';

export const demo: Action<string, object> = async (commands, dir) => {
  await commands.projects.createDemo(dir);
  return { value: { project: dir }, text: () => `Made a project of simulated data. Open it with: porelens "${dir}"` };
};
