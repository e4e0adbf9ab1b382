import { STARTER_KEYHOLE_LABEL } from '../../../native/learning/class-styles';
import { figure, percent, pixelSize, plural } from '../../../native/wording';
import type { AnalysedFile } from '../../features/micrographs/analyse-files';
import type { Action } from './run';

interface AnalyseOptions {
  umPerPx?: number;
  preset?: 'default' | 'paper';
  model?: string;
  project?: string;
  out?: string;
}

export const analyse: Action<string[], AnalyseOptions> = async (
  commands,
  paths,
  { umPerPx, preset, model, project, out },
) => {
  if (project) await commands.projects.open({ dir: project, mode: 'open-or-create' });
  const value = await commands.micrographs.analyseFiles({ paths, umPerPx, preset, modelPath: model, outDir: out });
  return { value, failures: value.failures, text: () => value.micrographs.map(describe).join('\n\n') };
};

export function classCounts(classes: (string | null)[], isStarter: boolean): string[] {
  const counts = new Map<string, number>();
  for (const name of classes) if (name !== null) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .sort()
    .map(
      ([name, count]) =>
        `${isStarter && name === 'keyhole' ? STARTER_KEYHOLE_LABEL.toLowerCase() : name.replaceAll('_', ' ')}: ${count}`,
    );
}

function describe({
  file,
  porosityPercent,
  porosityBandPercent: band,
  umPerPx,
  scaleOrigin,
  examinedMm2,
  defects,
  model,
  notes,
}: AnalysedFile): string {
  const lines = [];
  if (porosityPercent !== null) {
    lines.push(
      `Porosity ${percent(porosityPercent)}${band ? ` (${percent(band[0])} to ${percent(band[1])} with the threshold)` : ''}`,
    );
    lines.push(
      [
        plural(defects.length, 'defect'),
        ...classCounts(
          defects.map((defect) => defect.class),
          model?.startsWith('Starter') ?? false,
        ),
      ].join('; '),
    );
  }
  if (umPerPx !== null)
    lines.push(`${figure(examinedMm2)} mm² examined at ${pixelSize(umPerPx)} (${scaleOrigin ?? ''})`);
  return [file, ...lines, ...notes].join('\n  ');
}
