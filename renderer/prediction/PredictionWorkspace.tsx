import { Button, NativeSelect, Tabs } from '@mantine/core';
import { IconActivity } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { api, attempt } from '../shared/api';
import { pickFolder } from '../shared/pick';
import { Empty, Pending } from '../shared/pieces';
import { TabList, WorkspaceTabs } from '../shared/WorkspaceTabs';
import { LayersDialog } from './LayersDialog';
import { PlateView } from './PlateView';
import { ScreeningView } from './ScreeningView';
import { StudyView } from './StudyView';
import { VoxelsView } from './VoxelsView';
import { WatchView } from './WatchView';

const useShown = create<{ tab: string | null; runId: number | null }>(() => ({ tab: 'plate', runId: null }));
const TABS = { plate: 'Plate', voxels: 'Voxels', study: 'Study', screening: 'Screening', watch: 'Watch' };

export function PredictionWorkspace(): ReactElement {
  const { data: runs, error } = useQuery(api.sensors.list.queryOptions());
  const { tab, runId } = useShown();
  const [folder, setFolder] = useState<string>();
  if (!runs) return <Pending error={error} />;
  const run = runs.find(({ id }) => id === runId) ?? runs.at(0);
  const importer = (
    <Button onClick={() => attempt(async () => setFolder(await pickFolder('Choose a build’s folder of layer files')))}>
      Import layer files
    </Button>
  );
  return (
    <WorkspaceTabs tab={tab} onChange={(next) => useShown.setState({ tab: next })}>
      <header className="toolbar">
        <h1>Prediction</h1>
        {run && (
          <>
            {importer}
            {(tab === 'plate' || tab === 'screening') && (
              <NativeSelect
                aria-label="Build"
                maw={240}
                value={String(run.id)}
                data={runs.map(({ id, build }) => ({ value: String(id), label: build }))}
                onChange={({ target }) => useShown.setState({ runId: Number(target.value) })}
              />
            )}
            <TabList titles={TABS} />
          </>
        )}
      </header>
      {run ? (
        <>
          <Tabs.Panel value="plate" className="row fill">
            <PlateView key={run.id} run={run} />
          </Tabs.Panel>
          <Tabs.Panel value="voxels" className="column fill">
            <VoxelsView />
          </Tabs.Panel>
          <Tabs.Panel value="study" className="column fill">
            <StudyView onFitted={() => useShown.setState({ tab: 'screening' })} />
          </Tabs.Panel>
          <Tabs.Panel value="screening" className="column fill">
            <ScreeningView key={run.id} run={run} />
          </Tabs.Panel>
          <Tabs.Panel value="watch" className="column fill">
            <WatchView usualLayerUm={run.layerUm} />
          </Tabs.Panel>
        </>
      ) : (
        <Empty icon={IconActivity} title="Do your printer’s sensors predict porosity?" actions={importer}>
          Import a build’s layer files and align CT scans of its parts. The study then says whether the signals tell you
          anything, and its model can screen builds without CT.
        </Empty>
      )}
      {folder && (
        <LayersDialog
          folder={folder}
          onImported={(id) => useShown.setState({ runId: id, tab: 'plate' })}
          onClose={() => setFolder(undefined)}
        />
      )}
    </WorkspaceTabs>
  );
}
