import { basename } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../../native/input-error';
import { ARTEFACT } from '../../../native/learning/classes';
import { nameKey } from '../../../native/process/name-matching';
import { PARAMETER_NAMES } from '../../../native/process/parameters';
import { histogram } from '../../../native/statistics/histogram';
import { plural } from '../../../native/wording';
import { explain } from '../../formats/file-errors';
import type { Mapping } from '../../formats/mapping';
import type { SheetPart } from '../../formats/parameter-sheet';
import type { Table } from '../../formats/table';
import type { Project } from '../../store/project';
import { id, name, path, projectCommand, router } from '../commands';
import { diametersOf } from '../labels/queues';
import { imageEntries } from '../micrographs/catalogue';
import { mappingSchema, remember, withRemembered } from './mappings';
import { matchByName, namedParts, storeMatches } from './matching';
import { liveParts } from './records';
import { partViews } from './results';
import { addBuild, importSheet, planSheet } from './sheets';

const text = z.string().max(2000);
const buildFacts = z
  .object({ name, machine: text, alloy: text, powderLot: text, gasFlow: text, date: text, notes: text })
  .partial();
const sheet = z.object({ path, sheet: z.string().optional() });
const mappedSheet = sheet.extend({ mapping: mappingSchema, build: name });

async function partsIn(table: Table, { mapping, build }: { mapping: Mapping; build: string }): Promise<SheetPart[]> {
  const parts = (await import('../../formats/parameter-sheet')).readParts(table, mapping);
  if (parts.length === 0) throw new InputError('No row has a name in that column.');
  return parts.map((part) => ({ ...part, build: part.build || build }));
}

function checkUnused(project: Project, buildId: number, partName: string, ownId?: number): void {
  if (
    !liveParts(project).some(
      (part) => part.buildId === buildId && part.id !== ownId && nameKey(part.name) === nameKey(partName),
    )
  )
    return;
  throw new InputError(`The build already has a part “${partName}”.`);
}

export const buildCommands = router({
  list: projectCommand.query(({ ctx: { project } }) => ({
    builds: project.all('builds').filter(({ removed }) => !removed),
    parts: partViews(project),
  })),

  partNames: projectCommand.query(({ ctx: { project } }) => namedParts(project)),

  addBuild: projectCommand
    .input(name)
    .mutation(({ ctx: { project }, input }) =>
      project.change('build.add', `Added the build ${input}`, (writer) => addBuild(writer, input).id),
    ),

  editBuild: projectCommand.input(z.object({ id, facts: buildFacts })).mutation(({ ctx: { project }, input }) => {
    const changes = Object.entries(input.facts).map(([fact, value]) => `${fact} to “${value}”`);
    project.change(
      'build.edit',
      `Set ${changes.join(', ')} for the build ${project.get('builds', input.id).name}`,
      (writer) => writer.update('builds', input.id, input.facts),
    );
  }),

  addPart: projectCommand.input(z.object({ buildId: id, name })).mutation(({ ctx: { project }, input }) => {
    checkUnused(project, input.buildId, input.name);
    return project.change(
      'part.add',
      `Added the part ${input.name}`,
      (writer) => writer.add('parts', { ...input, parameters: {}, removed: false }).id,
    );
  }),

  renamePart: projectCommand.input(z.object({ id, name })).mutation(({ ctx: { project }, input }) => {
    const part = project.get('parts', input.id);
    checkUnused(project, part.buildId, input.name, part.id);
    project.change('part.edit', `Renamed the part ${part.name} to ${input.name}`, (writer) =>
      writer.update('parts', part.id, { name: input.name }),
    );
  }),

  setParameter: projectCommand
    .input(z.object({ id, parameter: z.enum(PARAMETER_NAMES), value: z.number().min(0).nullable() }))
    .mutation(({ ctx: { project }, input: { parameter, value, ...input } }) => {
      const part = project.get('parts', input.id);
      const parameters = { ...part.parameters, [parameter]: value ?? undefined };
      project.change(
        'part.edit',
        `Changed ${parameter} of the part ${part.name} from ${part.parameters[parameter] ?? 'nothing'} to ${value ?? 'nothing'}`,
        (writer) => writer.update('parts', part.id, { parameters }),
      );
    }),

  /** Removing hides a row and deletes nothing. */
  setRemoved: projectCommand
    .input(z.object({ table: z.enum(['builds', 'parts', 'scans', 'micrographs']), id, removed: z.boolean() }))
    .mutation(({ ctx: { project }, input: { table, removed, ...input } }) => {
      const kind = table.slice(0, -1);
      project.change(
        `${kind}.${removed ? 'remove' : 'restore'}`,
        `${removed ? 'Removed' : 'Restored'} the ${kind} ${project.get(table, input.id).name}`,
        (writer) => writer.update(table, input.id, { removed }),
      );
    }),

  removed: projectCommand.query(({ ctx: { project } }) =>
    (['builds', 'parts', 'scans', 'micrographs'] as const).flatMap((table) =>
      project.all(table).flatMap((row) => (row.removed ? [{ table, id: row.id, name: row.name }] : [])),
    ),
  ),

  assign: projectCommand
    .input(z.object({ table: z.enum(['scans', 'micrographs']), id, partId: id.nullable() }))
    .mutation(({ ctx: { project }, input: { table, partId, ...input } }) => {
      const part = partId ? `the part ${project.get('parts', partId).name}` : 'no part';
      project.change('part.assign', `Assigned ${project.get(table, input.id).name} to ${part}`, (writer) =>
        writer.update(table, input.id, { partId }),
      );
    }),

  previewMatches: projectCommand.query(({ ctx: { project } }) => matchByName(project, namedParts(project))),

  match: projectCommand.mutation(({ ctx: { project } }) => {
    const { length } = matchByName(project, namedParts(project)).matched;
    project.change('part.match', `Matched ${plural(length, 'file')} to parts by name`, (writer) =>
      storeMatches(project, writer),
    );
  }),

  previewSheet: projectCommand.input(sheet).query(async ({ ctx: { core }, input }) => {
    const [table, { previewOf }, { guessSheetMapping, SHEET_FIELDS }] = await Promise.all([
      core.pool.run('readTable', input),
      import('../../formats/mapping'),
      import('../../formats/parameter-sheet'),
    ]);
    return withRemembered(core, previewOf(table, SHEET_FIELDS, guessSheetMapping(table)));
  }),

  /** What importing would do, or what stands in its way. Nothing is stored. */
  planSheet: projectCommand.input(mappedSheet).query(async ({ ctx: { core, project }, input }) => {
    try {
      return { plan: planSheet(project, await partsIn(await core.pool.run('readTable', input), input)), problem: null };
    } catch (error) {
      return { plan: null, problem: explain(error) };
    }
  }),

  importSheet: projectCommand.input(mappedSheet).mutation(async ({ ctx: { core, project }, input }) => {
    const table = await core.pool.run('readTable', input);
    importSheet(project, await partsIn(table, input), basename(input.path));
    await remember(core, table.headers, input.mapping);
  }),

  /** Equivalent diameters in shared bins, grouped by the place of each part in the list. */
  sizes: projectCommand.input(z.array(id).max(12)).query(({ ctx: { project }, input }) => {
    const entries = imageEntries(project).filter(
      ({ micrograph, analysis }) => analysis.scale && input.includes(micrograph.partId ?? 0),
    );
    const defects = entries.flatMap((entry) => {
      const [sizeOf, { labelled, names }, group] = [
        diametersOf(entry),
        entry.classes,
        input.indexOf(entry.micrograph.partId ?? 0),
      ];
      return [...labelled].flatMap((label, defect) =>
        names[label] === ARTEFACT ? [] : [{ size: sizeOf(defect), group }],
      );
    });
    return histogram(
      defects.map(({ size }) => size),
      (i) => defects[i].group,
      { logarithmic: true, bins: 16, withEmpty: true },
    );
  }),
});
