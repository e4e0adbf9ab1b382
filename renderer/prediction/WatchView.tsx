import { Alert, Button, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { figure } from '../../native/wording';
import { api, attempt, commands, useCoreStatus } from '../shared/api';
import { NumberField } from '../shared/NumberField';
import { pickFolder } from '../shared/pick';
import { Empty, Notes, Pending, SmallTable } from '../shared/pieces';
import { NO_MODEL } from './ScreeningView';
import { VoxelMap } from './VoxelMap';

export function WatchView({ usualLayerUm }: { usualLayerUm: number }): ReactElement {
  const { data: models, error } = useQuery(api.study.models.queryOptions());
  const { data: watched } = useQuery({
    ...api.study.watched.queryOptions({ withMap: true }),
    structuralSharing: false,
  });
  const job = useCoreStatus(({ jobs }) => jobs.find(({ title }) => title === 'Watching a build'));
  const [layerUm, setLayerUm] = useState<number | null>(usualLayerUm);
  const [limit, setLimit] = useState<number | null>(null);
  if (!models) return <Pending error={error} />;
  if (models.length === 0) return NO_MODEL;

  const start = async (): Promise<void> => {
    const folder = await pickFolder('Choose the folder that the machine writes its layers to');
    if (folder && layerUm && limit !== null) await commands.study.watch.mutate({ folder, layerUm, limit });
  };
  return (
    <>
      <div className="toolbar" style={{ alignItems: 'end', paddingTop: 2 }}>
        <NumberField label="Layer thickness (µm)" w={140} value={layerUm} onChange={setLayerUm} />
        <NumberField label="Alert above this many expected pores" w={230} value={limit} onChange={setLimit} />
        {job ? (
          <Button variant="default" onClick={() => attempt(() => commands.app.cancelJob.mutate(job.id))}>
            Stop watching
          </Button>
        ) : (
          <Button disabled={!layerUm || limit === null} onClick={() => attempt(start)}>
            Watch a folder
          </Button>
        )}
        {watched && (
          <Text size="xs" mb={6} className="fill" truncate>
            {watched.isRunning ? 'Watching' : 'Stopped watching'} {watched.folder}
          </Text>
        )}
      </div>
      {watched ? (
        <div className="row fill">
          {watched.map ? (
            <VoxelMap map={watched.map} />
          ) : (
            <Empty title="Waiting for the first layer">A file is read once the machine has finished writing it.</Empty>
          )}
          <Stack w={340} p="sm" gap="xs" className="line-left scroll" tabIndex={0}>
            {watched.lastLayer !== null && (
              <Text fw={600} data-layer={watched.lastLayer}>
                Up to layer {watched.lastLayer}
              </Text>
            )}
            {watched.alerts.map(({ part, layer }) => (
              <Alert key={part} color="red" style={{ flex: 'none' }}>
                {part} passed {watched.limit} expected pores at layer {layer}.
              </Alert>
            ))}
            <SmallTable
              head={['Part', 'Expected pores']}
              rows={watched.parts.map(({ name, expectedPores }) => [name, figure(expectedPores, 2)])}
            />
            <Notes colour="yellow" notes={watched.notes} />
          </Stack>
        </div>
      ) : (
        <Empty title="Watch a running build">
          Give a limit for the alert, then choose the machine’s folder. The latest screening model follows the layers as
          they arrive, assuming the settings that it was trained with. This is screening, not proof.
        </Empty>
      )}
    </>
  );
}
