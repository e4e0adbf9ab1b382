import { InputError } from '../../../native/input-error';
import { plural } from '../../../native/wording';
import type { Action } from './run';

function only<Item extends { name: string }>(items: Item[], name: string, kind: string): Item {
  const found = items.filter((item) => item.name === name);
  if (found.length !== 1)
    throw new InputError(
      `The project has ${plural(found.length, kind)} called “${name}”.${found.length > 1 && kind === 'part' ? ' Choose one with --build.' : ''}`,
    );
  return found[0];
}

export const report: Action<string, { out: string; number?: number; build?: string; part?: string }> = async (
  commands,
  dir,
  { out, number, build, part },
) => {
  await commands.projects.open({ dir, mode: 'read' });
  const { builds, parts } = await commands.builds.list();
  const buildId = build === undefined ? null : only(builds, build, 'build').id;
  const scope =
    part === undefined
      ? buildId
        ? { buildId }
        : null
      : {
          partId: only(
            parts.filter((one) => one.buildId === (buildId ?? one.buildId)),
            part,
            'part',
          ).id,
        };
  const value = await commands.reports.write({ source: number === undefined ? { scope } : { number }, path: out });
  const title = value.signed
    ? `report ${value.signed.number}${value.isSuperseded ? ', which is superseded,' : ''}`
    : 'a draft report';
  return {
    value: { file: out, ...value },
    text: () => `Wrote ${title} on ${plural(value.parts.length, 'part')} to ${out}`,
  };
};

export const verify: Action<string, object> = async (commands, dir) => {
  await commands.projects.open({ dir, mode: 'read' });
  const value = await commands.history.verify();
  const { problems, notes, fileCount, history } = value;
  const verdict =
    problems.length > 0
      ? `The project has been altered: ${plural(problems.length, 'problem')}.`
      : `The records and ${plural(fileCount, 'file')} agree with the history.`;
  return {
    value: { isIntact: problems.length === 0, ...value },
    text: () =>
      [
        verdict,
        ...notes,
        `The history ends at entry ${history.id}, with the hash ${history.hash}.`,
        'Names in it were typed, which is not authentication.',
      ].join('\n'),
    failures: problems.map((message) => ({ file: dir, message })),
  };
};

export const archive: Action<string, { out: string }> = async (commands, dir, { out }) => {
  await commands.projects.open({ dir, mode: 'read' });
  await commands.history.archive(out);
  return { value: { archive: out }, text: () => `Wrote and verified the archive ${out}` };
};
