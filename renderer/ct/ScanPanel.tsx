import { Button, Group, Stack, Text, UnstyledButton } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { count, figure, percent } from '../../native/wording';
import { api, attempt, commands, showDone } from '../shared/api';
import { styleOf, useClasses } from '../shared/classes';
import { PartSelect } from '../shared/PartSelect';
import { pickSavePath } from '../shared/pick';
import { Facts, Notes, type Fact } from '../shared/pieces';
import { remove } from '../shared/removal';
import { showMicrograph } from '../shared/selection';
import type { ScanData } from './types';

export function ScanPanel({ scan: { id, name, summary, stack, partId } }: ScanData): ReactElement {
  const styles = useClasses();
  const part = useQuery(api.builds.list.queryOptions()).data?.parts.find((one) => one.id === partId);
  const exportPores = async (): Promise<void> => {
    const path = await pickSavePath('Export the pores', `${name.replace(/\.\w+$/, '')}-pores.csv`);
    if (path) await commands.scans.export.mutate({ id, path }).then(() => showDone(`Saved ${path}`));
  };
  return (
    <Stack gap="sm">
      <Facts
        facts={[
          [
            'Source',
            stack ? `${[stack.width, stack.height, stack.slices].map(count).join(' × ')} voxels` : summary.source,
          ],
          ['Voxel size', summary.voxelUm === null ? 'Not known' : `${figure(summary.voxelUm)} µm`],
          ['Part’s volume', summary.partVolumeMm3 === null ? 'Not known' : `${figure(summary.partVolumeMm3)} mm³`],
          ['Porosity by CT', percent(summary.porosityPercent)],
        ]}
      />
      <Notes notes={summary.notes} />
      <PartSelect table="scans" id={id} partId={partId} />
      {part && part.micrographs.length > 0 && (
        <section aria-label="The part’s micrographs">
          <Text fw={600}>The part’s micrographs</Text>
          <Group gap={4} my={4}>
            {part.micrographs.slice(0, 9).map((one) => (
              <UnstyledButton key={one.id} onClick={() => showMicrograph(one.id)}>
                <img src={`/thumbnails/${one.sha256}`} alt={one.name} width={112} />
              </UnstyledButton>
            ))}
          </Group>
          <Facts
            facts={[
              ['Porosity in section', percent(part.porosityPercent)],
              ...part.classes.map((total): Fact => [
                styleOf(styles, total.name, part.isByStarter).label,
                percent(total.areaPercent),
              ]),
            ]}
          />
          <Text size="xs" c="dimmed">
            CT misses pores under about three voxels across, so it often reads lower.
          </Text>
        </section>
      )}
      <Group grow gap="xs">
        <Button variant="default" onClick={() => attempt(exportPores)}>
          Export the pores
        </Button>
        <Button variant="default" onClick={() => attempt(() => remove('scans', id, name))}>
          Remove the scan
        </Button>
      </Group>
    </Stack>
  );
}
