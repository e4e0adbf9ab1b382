import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { appCommands } from './app/commands';
import { auditCommands } from './audit/commands';
import { historyCommands } from './history/commands';
import { reportCommands } from './reports/commands';
import { buildCommands } from './builds/commands';
import { scanCommands } from './scans/commands';
import { sensorCommands } from './sensors/commands';
import { studyCommands } from './sensors/study-commands';
import { createCallerFactory, router } from './commands';
import type { Core } from './core';
import { exportCommands } from './exports/commands';
import { fileCommands } from './files/commands';
import { labelCommands } from './labels/commands';
import { micrographCommands } from './micrographs/commands';
import { modelCommands } from './models/commands';
import { projectCommands } from './projects/commands';
import { recipeCommands } from './recipes/commands';

export const appRouter = router({
  app: appCommands,
  audit: auditCommands,
  history: historyCommands,
  reports: reportCommands,
  builds: buildCommands,
  scans: scanCommands,
  sensors: sensorCommands,
  study: studyCommands,
  exports: exportCommands,
  files: fileCommands,
  labels: labelCommands,
  micrographs: micrographCommands,
  models: modelCommands,
  projects: projectCommands,
  recipes: recipeCommands,
});

export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
export type Commands = ReturnType<AppRouter['createCaller']>;

export function commandsOf(core: Core): Commands {
  return createCallerFactory(appRouter)({ core });
}
