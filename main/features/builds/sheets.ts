import { groupBy } from '../../../native/group-by';
import { nameKey } from '../../../native/process/name-matching';
import { completed } from '../../../native/process/parameters';
import { plural } from '../../../native/wording';
import type { SheetPart } from '../../formats/parameter-sheet';
import type { Project, Writer } from '../../store/project';
import type { BuildRow } from '../../store/tables';
import { matchByName, namedParts, storeMatches, type Matching, type Named } from './matching';

interface SheetPlan extends Matching {
  added: number;
  updated: number;
  /** Names that stand in several rows. The first row is taken. */
  duplicates: { name: string; rows: number[] }[];
  notes: string[];
}

const keyOf = ({ name, build }: Named): string => `${nameKey(build)}/${nameKey(name)}`;

export function addBuild(writer: Writer, name: string, facts: Partial<BuildRow> = {}): BuildRow {
  return writer.add('builds', {
    name,
    machine: '',
    alloy: '',
    powderLot: '',
    gasFlow: '',
    date: '',
    notes: '',
    removed: false,
    ...facts,
  });
}

export function planSheet(project: Project, parts: SheetPart[]): SheetPlan {
  const existing = namedParts(project);
  const known = new Set(existing.map(keyOf));
  const groups = [...groupBy(parts, keyOf).values()];
  const fresh = groups.map(([first]) => first).filter((part) => !known.has(keyOf(part)));
  const disagreeing = parts.filter(
    ({ parameters }) => Math.abs((completed(parameters).energyJMm3 ?? NaN) / (parameters.energyJMm3 ?? NaN) - 1) > 0.05,
  );
  return {
    ...matchByName(project, [...existing, ...fresh]),
    added: fresh.length,
    updated: groups.length - fresh.length,
    duplicates: groups
      .filter(({ length }) => length > 1)
      .map((group) => ({ name: group[0].name, rows: group.map(({ row }) => row) })),
    notes:
      disagreeing.length > 0
        ? [
            `In ${plural(disagreeing.length, 'row')}, from row ${disagreeing[0].row}, the energy density differs from P / (v · h · t) by over 5%. Check the units. The computed one is used.`,
          ]
        : [],
  };
}

/** Adds the parts, updates those that exist, and matches files to them, all in one change. */
export function importSheet(project: Project, parts: SheetPart[], sheetName: string): void {
  project.change('sheet.import', `Imported ${plural(parts.length, 'row')} of ${sheetName}`, (writer) => {
    const known = new Map(namedParts(project).map((part) => [keyOf(part), part.id]));
    for (const [key, [{ name, build: buildName, parameters }]] of groupBy(parts, keyOf)) {
      const id = known.get(key);
      if (id) {
        writer.update('parts', id, { parameters: { ...project.get('parts', id).parameters, ...parameters } });
        continue;
      }
      const build =
        project.all('builds').find((row) => !row.removed && nameKey(row.name) === nameKey(buildName)) ??
        addBuild(writer, buildName);
      writer.add('parts', { buildId: build.id, name, parameters, removed: false });
    }
    storeMatches(project, writer);
  });
}
