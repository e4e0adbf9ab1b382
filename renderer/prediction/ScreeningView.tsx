import { Button, NativeSelect, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { concatenate } from '../../native/parallel';
import { count, share } from '../../native/wording';
import { api, FIXED } from '../shared/api';
import { DataTable, type Column } from '../shared/DataTable';
import { Empty, Notes, Pending } from '../shared/pieces';
import { wordFor, type Run } from './types';
import { VoxelMap, type MapData } from './VoxelMap';

export const NO_MODEL = (
  <Empty title="No screening model yet">
    Run the study, and make a screening model from it. None comes with PoreLens, since signals differ from machine to
    machine.
  </Empty>
);

/** A review opens layer by layer against CT. */
export function ScreeningView({
  run,
  tools,
  isReview = false,
}: {
  run: Run;
  tools?: ReactElement;
  isReview?: boolean;
}): ReactElement {
  const { data: models, error } = useQuery(api.study.models.queryOptions());
  const [modelId, setModelId] = useState<number>();
  const screen = useMutation(api.study.screen.mutationOptions());
  if (!models) return <Pending error={error} />;
  if (models.length === 0) return NO_MODEL;
  const choices = models.toReversed().map(({ id, spec }) => ({
    value: String(id),
    label: `Model ${id}: ${spec.sizeMm} mm, ${wordFor(spec.features)}, ${wordFor(spec.learner)}`,
  }));
  return (
    <>
      <div className="toolbar">
        {tools}
        <NativeSelect
          aria-label="Screening model"
          data={choices}
          onChange={({ target }) => setModelId(Number(target.value))}
        />
        <Button loading={screen.isPending} onClick={() => screen.mutate({ runId: run.id, modelId })}>
          Screen this build
        </Button>
        <Text size="xs" c="dimmed">
          Screening ranks parts for inspection. It does not replace CT.
        </Text>
      </div>
      <ScreeningResult runId={run.id} isReview={isReview} />
    </>
  );
}

function ScreeningResult({ runId, isReview }: { runId: number; isReview: boolean }): ReactElement {
  const { data: screening, error } = useQuery(api.study.screening.queryOptions(runId));
  const { data: maps } = useQuery({
    ...api.study.maps.queryOptions(screening?.id ?? 0),
    ...FIXED,
    enabled: Boolean(screening),
    structuralSharing: false,
  });
  const [partId, setPartId] = useState<number | null>(null);
  const map = useMemo((): MapData | undefined => {
    const shown = maps?.filter(({ id }) => id === partId || partId === null) ?? [];
    const joined = (column: 'centresMm' | 'probabilities' | 'keyholeShares'): Float32Array =>
      concatenate(
        Float32Array,
        shown.map((one) => one[column]),
      );
    const pores = shown.every((one) => one.pores)
      ? concatenate(
          Uint32Array,
          shown.flatMap((one) => one.pores ?? []),
        )
      : null;
    return shown.length > 0
      ? {
          ...shown[0],
          centresMm: joined('centresMm'),
          probabilities: joined('probabilities'),
          keyholeShares: joined('keyholeShares'),
          pores,
        }
      : undefined;
  }, [maps, partId]);
  if (screening === null)
    return (
      <Empty title="This build has not been screened">
        Screening gives a map of where pores are likely, and ranks the parts.
      </Empty>
    );
  if (!screening || !map) return <Pending error={error} />;

  const { parts } = screening;
  const byCt = (title: string, field: 'pores' | 'hits' | 'misses' | 'falseAlarms'): Column => ({
    title,
    width: '58px',
    value: (i) => parts[i].ct?.[field] ?? null,
  });
  const columns: Column[] = [
    { title: 'Part', width: 'minmax(60px, 1fr)', isText: true, value: (i) => parts[i].name },
    {
      title: 'Risk',
      width: '58px',
      value: (i) => parts[i].risk,
      show: (i) => share(parts[i].risk),
      help: 'The mean probability that one of its voxels holds a pore',
    },
    {
      title: 'Expected pores',
      width: '76px',
      value: (i) => parts[i].expectedPores,
      show: (i) => count(parts[i].expectedPores),
    },
    { title: 'Volume (mm³)', width: '66px', value: (i) => parts[i].expectedVolumeMm3 },
    ...(parts.some(({ ct }) => ct)
      ? [byCt('CT pores', 'pores'), byCt('Hits', 'hits'), byCt('Misses', 'misses'), byCt('False alarms', 'falseAlarms')]
      : []),
  ];
  const trained = parts
    .filter(({ id, wasInTraining }) => wasInTraining && (partId === null || id === partId))
    .map(({ name }) => name);
  return (
    <div className="row fill">
      <VoxelMap map={map} isReview={isReview} />
      <div className="column line-left" style={{ width: 500, flex: 'none' }}>
        <DataTable
          label="Parts by risk"
          count={parts.length}
          columns={columns}
          selected={parts.findIndex(({ id }) => id === partId)}
          onSelect={(i) => setPartId(parts[i].id === partId ? null : parts[i].id)}
        />
        <Notes
          colour="yellow"
          notes={[
            ...(trained.length > 0
              ? [`The model was trained on ${trained.join(', ')}, so agreement with CT there flatters it.`]
              : []),
            ...(screening.isSimulated ? ['Simulated data says nothing about real accuracy.'] : []),
          ]}
        />
        <Text p="xs" size="xs" c="dimmed">
          By screening model {screening.modelId}. A voxel is flagged when it is likelier to be porous than the average.
          Click a part to see it alone.
        </Text>
      </div>
    </div>
  );
}
