import { NativeSelect } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ScreeningView } from '../prediction/ScreeningView';
import { api } from '../shared/api';
import { Empty, Pending } from '../shared/pieces';

export function VoxelReview(): ReactElement {
  const { data: runs, error } = useQuery(api.sensors.list.queryOptions());
  const [chosen, setChosen] = useState(0);
  if (!runs) return <Pending error={error} />;
  const run = runs.at(chosen);
  if (!run)
    return (
      <Empty title="No voxel predictions yet">Import layer files in Prediction, and screen a build that has CT.</Empty>
    );
  const builds = (
    <NativeSelect
      aria-label="Build"
      value={String(chosen)}
      data={runs.map(({ build }, i) => ({ value: String(i), label: build }))}
      onChange={({ target }) => setChosen(Number(target.value))}
    />
  );
  return <ScreeningView key={run.id} run={run} tools={builds} isReview />;
}
