import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { InputError } from '../../../native/input-error';
import { criteriaSchema, type Verdict } from '../../../native/quality/acceptance';
import type { Assessment, ReportContent, Subject } from '../../formats/report/content';
import { hashFile, hashInName, readResult, storeBytes, storedPath, storeResult } from '../../formats/stored-files';
import { inLanes } from '../../jobs/jobs';
import type { Project } from '../../store/project';
import { pool } from '../builds/results';
import { id, name, path, projectCommand, router } from '../commands';
import { assessed, currentCriteria, gatherContent, isSuperseded, scopeFingerprint } from './content';
import { lastReportNumber } from './numbers';
import { membersOf, scopeSchema } from './subjects';

/** A signed report by its number, or the results as they stand. */
const source = z.union([z.object({ number: id }), z.object({ scope: scopeSchema })]);

async function signedContent(project: Project, number: number): Promise<ReportContent> {
  const { file } = project.get('reports', number);
  if ((await hashFile(storedPath(project.dir, file))) !== hashInName(file))
    throw new InputError(`The stored results of report ${number} have been altered.`);
  return readResult(project.dir, file);
}

const lastSigned = (): { number?: number; parts?: (Subject & Assessment)[] } => ({});

/** Kept while people step through them. */
async function signedParts(project: Project, number: number): Promise<(Subject & Assessment)[]> {
  const kept = project.memo(lastSigned);
  if (kept.number === number && kept.parts) return kept.parts;
  const parts = (await signedContent(project, number)).parts.map(({ pictures, ...part }) => part);
  Object.assign(kept, { number, parts });
  return parts;
}

export const reportCommands = router({
  settings: projectCommand.query(({ ctx: { project } }) => ({
    ...currentCriteria(project),
    name: project.all('criteria').at(-1)?.name ?? '',
    lab: project.setting('lab') ?? { name: '', logoFile: null },
  })),

  /** Limits never change: others under the same name are its next version. */
  setCriteria: projectCommand
    .input(z.object({ name, criteria: criteriaSchema }))
    .mutation(({ ctx: { project }, input }) => {
      const last = project.all('criteria').at(-1);
      if (last?.name === input.name && isDeepStrictEqual(last.criteria, input.criteria)) return;
      const version = project.all('criteria').filter((row) => row.name === input.name).length + 1;
      project.change('limits.save', `Saved the limits ${input.name}, version ${version}`, (writer) =>
        writer.add('criteria', { ...input, version }),
      );
    }),

  /** An undefined logo stays as it is. */
  setLab: projectCommand
    .input(z.object({ name: z.string().trim().max(200), logoPath: path.nullish() }))
    .mutation(async ({ ctx: { core, project }, input: { name, logoPath } }) => {
      const kept = logoPath === null ? null : (project.setting('lab')?.logoFile ?? null);
      const logoFile = logoPath
        ? await storeBytes(project.dir, await core.pool.run('readLogo', logoPath), '.png')
        : kept;
      project.change('lab.set', `Set the lab’s name to “${name}”`, (writer) => writer.set('lab', { name, logoFile }));
    }),

  /** What can be said of each part without reading its results. */
  parts: projectCommand.input(source).query(async ({ ctx: { project }, input }) => {
    const parts =
      'number' in input
        ? await signedParts(project, input.number)
        : membersOf(project, input.scope).map(({ name: part, entries }) => ({ name: part, ...pool(entries) }));
    return parts.map(({ name: part, porosityPercent, examinedMm2 }) => ({ name: part, porosityPercent, examinedMm2 }));
  }),

  /** One of `parts` in full. Null where the list has become shorter. */
  part: projectCommand
    .input(z.object({ source, row: z.int().min(0) }))
    .query(async ({ ctx: { core, project }, input: { source: from, row } }): Promise<(Subject & Assessment) | null> => {
      if ('number' in from) return (await signedParts(project, from.number)).at(row) ?? null;
      const members = membersOf(project, from.scope).at(row);
      return members ? assessed(core, project, members) : null;
    }),

  /** Reads every result, a few parts at a time, so that the part that is being looked at never waits for the rest. */
  verdicts: projectCommand.input(source).query(async ({ ctx: { core, project }, input, signal }) => {
    if ('number' in input) return (await signedParts(project, input.number)).map(({ verdict }) => verdict);
    const verdicts: Verdict[] = [];
    await inLanes(membersOf(project, input.scope), core.pool.size, signal, async (members, row) => {
      verdicts[row] = (await assessed(core, project, members)).verdict;
    });
    return verdicts;
  }),

  signed: projectCommand.query(({ ctx: { project } }) =>
    project.all('reports').map((report) => ({ ...report, isSuperseded: isSuperseded(project, report) })),
  ),

  sign: projectCommand
    .input(z.object({ scope: scopeSchema, role: name }))
    .mutation(async ({ ctx: { core, project }, input: { scope, role } }) => {
      const fingerprint = scopeFingerprint(project, scope);
      const content = await gatherContent(core, project, scope);
      const file = await storeResult(project.dir, content);
      if (fingerprint !== scopeFingerprint(project, scope))
        throw new InputError('The results changed while the report was being made. Nothing was signed.');
      const sections = content.parts.flatMap((part) =>
        part.sections.map(({ analysisId, modelId }) => ({ analysisId, modelId })),
      );
      const number = lastReportNumber(project) + 1;
      return project.change('report.sign', `Signed report ${number} on ${content.title}, as ${role}`, (writer) =>
        writer.add('reports', {
          id: number,
          title: content.title,
          scope,
          role,
          fingerprint,
          file,
          sections,
          person: writer.person,
          at: writer.at,
        }),
      ).id;
    }),

  write: projectCommand
    .input(z.object({ source, path: path.regex(/\.(pdf|html?|xlsx)$/i, 'A report is a .pdf, .html or .xlsx file.') }))
    .mutation(async ({ ctx: { core, project }, input: { source: from, path: outPath } }) => {
      const report = 'number' in from ? project.get('reports', from.number) : null;
      const content =
        'number' in from ? await signedContent(project, from.number) : await gatherContent(core, project, from.scope);
      const status = {
        signed: report && { number: report.id, person: report.person, role: report.role, at: report.at },
        isSuperseded: report !== null && isSuperseded(project, report),
      };
      await core.jobs.start('Writing the report', (job) =>
        job.run('writeReport', { projectDir: project.dir, content, status, path: outPath }),
      );
      return {
        ...status,
        parts: content.parts.map(({ name: part, verdict, porosityPercent }) => ({ part, verdict, porosityPercent })),
      };
    }),
});
