import { partMatcher } from '../../../native/process/name-matching';
import type { Project, Writer } from '../../store/project';
import { liveParts, partOf } from './records';

export interface Named {
  name: string;
  build: string;
}

export interface Matching {
  matched: { table: 'micrographs' | 'scans'; id: number; file: string; part: Named }[];
  /** Files that name no part. */
  orphans: string[];
  /** Files that fit more than one, and are left alone. */
  ambiguous: { file: string; parts: string[] }[];
}

export function namedParts(project: Project): (Named & { id: number })[] {
  return liveParts(project).map(({ id, name, buildId }) => ({ id, name, build: project.get('builds', buildId).name }));
}

/** Matches the micrographs and scans that have no part yet. */
export function matchByName(project: Project, parts: Named[]): Matching {
  const partsOf = partMatcher(parts);
  const matching: Matching = { matched: [], orphans: [], ambiguous: [] };
  for (const table of ['micrographs', 'scans'] as const) {
    for (const row of project.all(table)) {
      if (row.removed || partOf(project, row.partId) || ('kind' in row && row.kind === 'crops')) continue;
      const found = partsOf(row.name);
      if (found.length === 0) matching.orphans.push(row.name);
      else if (found.length > 1)
        matching.ambiguous.push({ file: row.name, parts: found.map(({ name, build }) => `${name} of ${build}`) });
      else matching.matched.push({ table, id: row.id, file: row.name, part: found[0] });
    }
  }
  return matching;
}

export function storeMatches(project: Project, writer: Writer): number {
  const parts = namedParts(project);
  const { matched } = matchByName(project, parts);
  for (const { table, id, part } of matched) writer.update(table, id, { partId: (part as (typeof parts)[number]).id });
  return matched.length;
}
