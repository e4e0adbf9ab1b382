import { isDeepStrictEqual } from 'node:util';
import { RECIPE_PRESETS, type Recipe } from '../../../native/imaging/recipe';
import type { Project } from '../../store/project';
import type { RecipeRow } from '../../store/tables';

export type PresetName = keyof typeof RECIPE_PRESETS;

export function currentRecipe(project: Project): RecipeRow {
  return project.get('recipes', project.setting('recipeId') ?? 0);
}

/** Recipes never change: other settings under the same name are its next version. */
export function saveRecipe(project: Project, name: string, settings: Recipe): RecipeRow {
  const versions = project.all('recipes').filter((recipe) => recipe.name === name);
  const version = versions.length + 1;
  return (
    versions.find((recipe) => isDeepStrictEqual(recipe.settings, settings)) ??
    project.change('recipe.save', `Saved the recipe ${name}, version ${version}`, (writer) =>
      writer.add('recipes', { name, version, settings }),
    )
  );
}

export function recipeFor(project: Project, preset: PresetName): RecipeRow {
  return saveRecipe(project, preset, RECIPE_PRESETS[preset]);
}

export function recipeTitle({ name, version }: Pick<RecipeRow, 'name' | 'version'>): string {
  return `${name} v${version}`;
}

export function chooseRecipe(project: Project, recipe: RecipeRow): void {
  if (recipe.id !== project.setting('recipeId'))
    project.change('recipe.use', `Chose the recipe ${recipeTitle(recipe)}`, (writer) =>
      writer.set('recipeId', recipe.id),
    );
}
