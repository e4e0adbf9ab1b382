import { z } from 'zod';
import { pixelAreaUm2 } from '../../../native/imaging/image';
import { adjustmentsSchema } from '../../../native/imaging/recipe';
import { byName } from '../../formats/folders';
import type { Project } from '../../store/project';
import { partOf } from '../builds/records';
import { command, id, path, projectCommand, router, umPerPx } from '../commands';
import { modelTitle } from '../models/records';
import { recipeTitle } from '../recipes/records';
import { analyseInto, analyseLoose } from './analyse-files';
import { entryOf, imageEntries, resultOf, type Entry } from './catalogue';
import { importMicrographs } from './import';
import { isOutdated, reanalyse, refreshOutdated } from './reanalyse';

const ids = z.array(id).min(1);
const givenScale = z.object({ umPerPx, origin: z.enum(['preset', 'line', 'typed']), detail: z.string().max(300) });

interface MicrographRowView {
  id: number;
  name: string;
  sha256: string;
  porosityPercent: number | null;
  defectCount: number;
  examinedMm2: number | null;
  umPerPx: number | null;
  /** Each class's share of the examined area. */
  classPercents: Partial<Record<string, number>>;
  isByStarter: boolean;
  hasOwnThreshold: boolean;
  isOutdated: boolean;
}

function rowView(project: Project, entry: Entry): MicrographRowView {
  const { micrograph, analysis, porosityPercent, totals } = entry;
  const { scale, summary } = analysis;
  return {
    id: micrograph.id,
    name: micrograph.name,
    sha256: micrograph.sha256,
    porosityPercent,
    defectCount: summary.defectCount,
    examinedMm2: scale && (summary.examinedPx * pixelAreaUm2(scale)) / 1e6,
    umPerPx: scale?.umPerPx ?? null,
    classPercents: Object.fromEntries(totals.map(({ name, areaPx }) => [name, (100 * areaPx) / summary.examinedPx])),
    isByStarter: entry.model?.origin === 'starter',
    hasOwnThreshold: analysis.adjustments.threshold !== null,
    isOutdated: isOutdated(project, entry),
  };
}

export const micrographCommands = router({
  list: projectCommand.query(({ ctx: { project } }) =>
    imageEntries(project)
      .map((entry) => rowView(project, entry))
      .sort((a, b) => byName(a.name, b.name)),
  ),

  /** What can change about a micrograph without a new segmentation. */
  get: projectCommand.input(id).query(({ ctx: { project }, input }) => {
    const entry = entryOf(project, input);
    const { micrograph, analysis, model, classes, totals } = entry;
    const { id: analysisId, scale, adjustments, summary } = analysis;
    return {
      ...rowView(project, entry),
      ...{ width: micrograph.width, height: micrograph.height, fileScale: micrograph.fileScale },
      ...{ analysisId, scale, adjustments, summary, classes, totals },
      partId: partOf(project, micrograph.partId)?.id ?? null,
      recipe: recipeTitle(project.get('recipes', analysis.recipeId)),
      isPlainOtsu: project.get('recipes', analysis.recipeId).settings.method === 'plain-otsu',
      model: model && { title: modelTitle(model), isStarter: model.origin === 'starter', card: model.card },
    };
  }),

  /** The outlines and measures of one analysis, which never change. */
  result: projectCommand
    .input(id)
    .query(({ ctx: { project }, input }) => resultOf(project, project.get('analyses', input))),

  import: projectCommand
    .input(z.array(path).min(1))
    .mutation(({ ctx: { core, project }, input }) => importMicrographs(core, project, { paths: input })),

  analyseFiles: command
    .input(
      z.object({
        paths: z.array(path).min(1),
        umPerPx: umPerPx.optional(),
        preset: z.enum(['default', 'paper']).optional(),
        modelPath: path.optional(),
        outDir: path.optional(),
      }),
    )
    .mutation(({ ctx: { core }, input }) =>
      core.project ? analyseInto(core, core.project, input) : analyseLoose(core, input),
    ),

  /** Null goes back to the scale in the file. */
  setScale: projectCommand
    .input(z.object({ ids, scale: givenScale.nullable() }))
    .mutation(({ ctx: { core, project }, input: { ids, scale } }) =>
      reanalyse(
        core,
        project,
        ids,
        { scale },
        scale
          ? `Set the scale to ${scale.umPerPx} µm/px (${scale.origin}, ${scale.detail})`
          : 'Went back to the file’s scale',
      ),
    ),

  adjust: projectCommand
    .input(z.object({ ids, adjustments: z.record(z.string(), z.unknown()) }))
    .mutation(({ ctx: { core, project }, input }) => {
      // The schema fills in defaults, but only what was given may change.
      const given = Object.entries(adjustmentsSchema.parse(input.adjustments)).filter(
        ([name]) => name in input.adjustments,
      );
      const summary = given
        .map(([name, value]) => (Array.isArray(value) ? `Drew the ${name}` : `Set ${name} to ${value ?? 'automatic'}`))
        .join('; ');
      return reanalyse(core, project, input.ids, { adjustments: Object.fromEntries(given) }, summary);
    }),

  refresh: projectCommand.mutation(({ ctx: { core, project } }) => refreshOutdated(core, project)),
});
