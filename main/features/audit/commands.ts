import { z } from 'zod';
import { InputError } from '../../../native/input-error';
import { plural } from '../../../native/wording';
import type { Project } from '../../store/project';
import type { AuditRow } from '../../store/tables';
import { blindCommand, id, projectCommand, router } from '../commands';
import { picturesOf } from '../labels/tiles';
import { checkClass, storeLabels } from '../labels/writing';
import { drawAudit } from './draw';
import { blindAudit, isDisputed, itemsOf, summaryOf } from './records';

const item = z.int().min(0);

function running(project: Project): AuditRow {
  const audit = blindAudit(project);
  if (!audit) throw new InputError('No blind audit is running.');
  return audit;
}

function drawnDefect({ items }: AuditRow, index: number): { analysisId: number; index: number } {
  if (index >= items.length) throw new InputError('The audit has no such defect.');
  return { analysisId: items[index].analysisId, index: items[index].index };
}

export const auditCommands = router({
  draw: projectCommand
    .input(
      z.object({ buildIds: z.array(id).min(1).nullable(), size: z.int().min(1).max(10_000), seed: z.int().min(0) }),
    )
    .mutation(({ ctx: { project }, input }) => drawAudit(project, input).id),

  /** The reviewer's own answers so far. */
  answers: blindCommand.query(({ ctx: { project } }) => {
    const audit = blindAudit(project);
    return audit ? itemsOf(project, audit).map(({ blind }) => blind?.class ?? null) : [];
  }),

  picture: blindCommand
    .input(z.object({ auditId: id, item }))
    .query(
      async ({ ctx: { core, project }, input }) =>
        (await picturesOf(core, project, [drawnDefect(project.get('audits', input.auditId), input.item)]))[0],
    ),

  answer: blindCommand.input(z.object({ item, class: z.string() })).mutation(({ ctx: { project }, input }) => {
    const audit = running(project);
    drawnDefect(audit, input.item);
    checkClass(project, input.class);
    project.change(
      'audit.answer',
      `Answered ${input.class} for defect ${input.item + 1} of audit ${audit.id}`,
      (writer) =>
        writer.add('opinions', { ...input, auditId: audit.id, reason: null, person: writer.person, at: writer.at }),
    );
  }),

  /** Ends the blind part for good. */
  finish: blindCommand.mutation(({ ctx: { project } }) => {
    const audit = running(project);
    const { length } = itemsOf(project, audit).filter(({ blind }) => blind);
    project.change('audit.finish', `Finished audit ${audit.id} with ${plural(length, 'answer')}`, (writer) =>
      writer.update('audits', audit.id, { isFinished: true }),
    );
  }),

  list: projectCommand.query(({ ctx: { project } }) =>
    project
      .all('audits')
      .filter(({ isFinished }) => isFinished)
      .map((audit) => summaryOf(project, audit)),
  ),

  disagreements: projectCommand
    .input(id)
    .query(({ ctx: { project }, input }) => itemsOf(project, project.get('audits', input)).filter(isDisputed)),

  /** The settled class also becomes the defect's label, and so can train the next model. */
  settle: projectCommand
    .input(z.object({ auditId: id, item, class: z.string(), reason: z.string().trim().min(1).max(2000) }))
    .mutation(async ({ ctx: { project }, input }) => {
      await storeLabels(
        project,
        [{ ...drawnDefect(project.get('audits', input.auditId), input.item), class: input.class }],
        'audit',
      );
      project.change(
        'audit.settle',
        `Settled defect ${input.item + 1} of audit ${input.auditId} as ${input.class}: ${input.reason}`,
        (writer) => writer.add('opinions', { ...input, person: writer.person, at: writer.at }),
      );
    }),

  /** Fields that a reviewer has read, each with its latest marks. */
  readFields: projectCommand.query(({ ctx: { project } }) => project.all('fieldReadings')),

  readField: projectCommand
    .input(
      z.object({
        analysisId: id,
        box: z.object({ left: item, top: item, right: item, bottom: item }),
        missed: z.array(z.tuple([z.number(), z.number()])).max(500),
      }),
    )
    .mutation(({ ctx: { project }, input }) => {
      const { name } = project.get('micrographs', project.get('analyses', input.analysisId).micrographId);
      const earlier = project
        .all('fieldReadings')
        .find(
          ({ analysisId, box }) =>
            analysisId === input.analysisId && box.left === input.box.left && box.top === input.box.top,
        );
      project.change(
        'audit.field',
        `Read a field of ${name}, and marked ${plural(input.missed.length, 'missed defect')}`,
        (writer) => {
          const reading = { ...input, person: writer.person, at: writer.at };
          return earlier ? writer.update('fieldReadings', earlier.id, reading) : writer.add('fieldReadings', reading);
        },
      );
    }),
});
