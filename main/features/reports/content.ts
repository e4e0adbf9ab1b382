import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { version } from '../../../package.json';
import { InputError } from '../../../native/input-error';
import { criteriaSchema, type Criteria } from '../../../native/quality/acceptance';
import type { Assessment, AuditSummary, ReportContent, Subject } from '../../formats/report/content';
import { sha256, storedPath } from '../../formats/stored-files';
import { historyHead } from '../../store/history';
import type { Project } from '../../store/project';
import type { ReportRow } from '../../store/tables';
import { summaryOf } from '../audit/records';
import type { Core } from '../core';
import { projectClasses } from '../micrographs/catalogue';
import { fingerprintOf, membersOf, readingsOf, scopeTitle, subjectOf, type Members, type Scope } from './subjects';

/** A report on one part has room for more than its most porous section. */
const OVERLAYS_OF_ONE_PART = 6;

export function currentCriteria(project: Project): { title: string | null; criteria: Criteria } {
  const row = project.all('criteria').at(-1);
  return {
    title: row ? `${row.name}, version ${row.version}` : null,
    criteria: row?.criteria ?? criteriaSchema.parse({}),
  };
}

export function scopeFingerprint(project: Project, scope: Scope): string {
  return sha256(
    [
      project.all('criteria').length,
      ...membersOf(project, scope).map((members) => fingerprintOf(project, members)),
    ].join(),
  );
}

export function isSuperseded(project: Project, report: ReportRow): boolean {
  return report.fingerprint !== scopeFingerprint(project, report.scope);
}

const lastAssessments = (): Map<string, { key: string; part: Promise<Subject & Assessment> }> => new Map();

/** A part is assessed again only when something that it rests on has changed. */
export function assessed(core: Core, project: Project, members: Members): Promise<Subject & Assessment> {
  const kept = project.memo(lastAssessments);
  const classNames = projectClasses(project).map(({ name }) => name);
  const owner = [members.part?.id, members.entries.at(0)?.micrograph.id, members.scans.at(0)?.id].join();
  const key = [
    members.name,
    fingerprintOf(project, members),
    project.all('criteria').length,
    members.entries.map(({ analysis }) => readingsOf(project, analysis.id).length),
    classNames.length,
  ].join();
  const known = kept.get(owner);
  if (known?.key === key) return known.part;
  const { criteria } = currentCriteria(project);
  const part = subjectOf(project, members).then(async (subject) => ({
    ...subject,
    ...(await core.pool.run('assess', { projectDir: project.dir, subject, criteria, classNames })),
  }));
  kept.set(owner, { key, part });
  part.catch(() => kept.delete(owner));
  return part;
}

/** The latest audit that drew from these very analyses and models. */
function auditOf(project: Project, members: Members[]): AuditSummary | null {
  const entries = members.flatMap((one) => one.entries).filter(({ model }) => model);
  const audit = project
    .all('audits')
    .findLast(
      ({ isFinished, analysisIds, models }) =>
        isFinished &&
        entries.length > 0 &&
        entries.every(
          ({ analysis, model }) => analysisIds.includes(analysis.id) && models.some(({ id }) => id === model?.id),
        ),
    );
  return audit ? summaryOf(project, audit) : null;
}

export async function gatherContent(core: Core, project: Project, scope: Scope): Promise<ReportContent> {
  const members = membersOf(project, scope);
  if (members.length === 0)
    throw new InputError(`“${scopeTitle(project, scope)}” has no micrograph or CT scan to report on.`);
  const lost = members
    .flatMap(({ entries }) => entries)
    .find(({ micrograph }) => !existsSync(storedPath(project.dir, micrograph.file ?? '')));
  if (lost)
    throw new InputError(
      `The image of ${lost.micrograph.name} is missing from the project. Put it back as ${lost.micrograph.file ?? ''}.`,
    );

  const [{ title: criteriaTitle, criteria }, classes, lab] = [
    currentCriteria(project),
    projectClasses(project),
    project.setting('lab'),
  ];
  const facts = {
    title: scopeTitle(project, scope),
    project: project.name,
    isSimulated: project.setting('isSimulated') ?? false,
    version,
    criteriaTitle,
    criteria,
    classes,
  };
  const moment = {
    audit: auditOf(project, members),
    history: historyHead(project.database),
    at: new Date().toISOString(),
  };
  const parts: ReportContent['parts'] = [];
  await core.jobs.start('Making the report', (job) =>
    job.each(members, async (one, index) => {
      const part = await assessed(core, project, one);
      const overlayCount = members.length === 1 ? OVERLAYS_OF_ONE_PART : 1;
      parts[index] = {
        ...part,
        pictures: await job.run('reportPictures', {
          projectDir: project.dir,
          sections: part.sections,
          largest: part.largest,
          styles: classes,
          overlayCount,
        }),
      };
    }),
  );
  const logo = lab?.logoFile ? await readFile(storedPath(project.dir, lab.logoFile)) : null;
  return { ...facts, ...moment, parts, lab: { name: lab?.name ?? '', logo } };
}
