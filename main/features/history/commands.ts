import { resolve } from 'node:path';
import { z } from 'zod';
import { groupBy } from '../../../native/group-by';
import { pixelSize } from '../../../native/wording';
import type { HistoryEntry } from '../../store/history';
import { path, projectCommand, router } from '../commands';
import { imageEntries } from '../micrographs/catalogue';
import { modelTitle } from '../models/records';
import { archive } from './archive';
import { verify } from './verify';

const MOST_ENTRIES = 5000;

export const historyCommands = router({
  /** The latest entries that hold every word. */
  search: projectCommand.input(z.string().max(500)).query(({ ctx: { project }, input }) => {
    const words = input.toLowerCase().split(/\s+/);
    const entries = [];
    // SQLite's LIKE ignores case in ASCII only.
    for (const entry of project.database
      .prepare<[], Omit<HistoryEntry, 'rows'>>(
        'SELECT id, at, person, action, summary, hash FROM history ORDER BY id DESC',
      )
      .iterate()) {
      const text = Object.values(entry).join(' ').toLowerCase();
      if (words.every((word) => text.includes(word)) && entries.push(entry) === MOST_ENTRIES) break;
    }
    return { entries, isCut: entries.length === MOST_ENTRIES };
  }),

  /** For each calibration and model, the micrographs that use it now and the signed reports that did. */
  uses: projectCommand.query(({ ctx: { project } }) => {
    const usedBy = (analysisId: number, modelId: number | null | undefined): string[] => {
      const { scale } = project.get('analyses', analysisId);
      return [
        ...(scale ? [`${pixelSize(scale.umPerPx)} (${[scale.origin, scale.detail].filter(Boolean).join(', ')})`] : []),
        ...(modelId ? [modelTitle(project.get('models', modelId))] : []),
      ];
    };
    const uses = [
      ...imageEntries(project).flatMap(({ micrograph: { id, name }, analysis, model }) =>
        usedBy(analysis.id, model?.id).map((title) => ({ title, micrographs: [{ id, name }], reports: [] })),
      ),
      ...project
        .all('reports')
        .flatMap(({ id, sections }) =>
          sections.flatMap(({ analysisId, modelId }) =>
            usedBy(analysisId, modelId).map((title) => ({ title, micrographs: [], reports: [id] })),
          ),
        ),
    ];
    // Models, then scales.
    const byTitle = [...groupBy(uses, ({ title }) => title)].sort(
      ([a], [b]) => Number(/^\d/.test(a)) - Number(/^\d/.test(b)),
    );
    return byTitle.map(([title, own]) => ({
      title,
      micrographs: own.flatMap((use) => use.micrographs),
      reports: [...new Set(own.flatMap((use) => use.reports))],
    }));
  }),

  verify: projectCommand.mutation(({ ctx: { core, project } }) => verify(core, project)),

  archive: projectCommand
    .input(path)
    .mutation(({ ctx: { core, project }, input }) => archive(core, project, resolve(input))),
});
