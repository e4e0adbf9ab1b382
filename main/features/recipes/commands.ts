import { z } from 'zod';
import { RECIPE_PRESETS, recipeSchema, type Recipe } from '../../../native/imaging/recipe';
import { name, projectCommand, router } from '../commands';
import { refreshOutdated } from '../micrographs/reanalyse';
import { chooseRecipe, currentRecipe, saveRecipe } from './records';

interface RecipeField {
  name: keyof Recipe;
  title: string;
  description: string;
  /** The label of each choice, for a setting that has choices. */
  options?: Record<string, string>;
}

export const recipeCommands = router({
  list: projectCommand.query(({ ctx: { project } }) => ({
    current: currentRecipe(project),
    saved: project.all('recipes'),
    presets: RECIPE_PRESETS,
    fields: Object.entries(recipeSchema.shape).map(([key, schema]) => ({ name: key, ...schema.meta() }) as RecipeField),
  })),

  /** Makes these settings the project's recipe, and analyses every micrograph by it. */
  use: projectCommand
    .input(z.object({ name, settings: recipeSchema }))
    .mutation(({ ctx: { core, project }, input }) => {
      chooseRecipe(project, saveRecipe(project, input.name, input.settings));
      return refreshOutdated(core, project);
    }),
});
