import { percent, plural } from '../../../native/wording';
import { classCounts } from './micrographs';
import type { Action } from './run';

export const pores: Action<string, { unit?: 'mm' | 'um'; voxelUm?: number; project?: string }> = async (
  commands,
  path,
  { unit, voxelUm, project },
) => {
  if (project) await commands.projects.open({ dir: project, mode: 'open-or-create' });
  const value = await commands.scans.read({ path, unit, voxelUm });
  const text = (): string => {
    const types = classCounts(
      value.pores.map((pore) => pore.class as string | null),
      false,
    );
    return [
      `${value.source}: ${plural(value.count, 'pore')}, ${Number(value.totalVolumeMm3.toPrecision(6))} mm³${value.porosityPercent === null ? '' : `, porosity ${percent(value.porosityPercent)}`}`,
      ...(types.length > 0
        ? [`${types.join('; ')} (keyhole above a ${value.surfaceMethod} sphericity of ${value.sphericityLimit})`]
        : []),
      ...value.notes,
    ].join('\n');
  };
  return { value, text };
};
