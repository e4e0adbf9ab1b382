import { Badge, Button, NavLink, Tabs } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { share } from '../../native/wording';
import { api, attempt, commands } from '../shared/api';
import { pickFile } from '../shared/pick';
import { Pending } from '../shared/pieces';
import { TabList, WorkspaceTabs } from '../shared/WorkspaceTabs';
import { ComparisonView } from './ComparisonView';
import { DefectMap } from './DefectMap';
import { ModelView } from './ModelView';
import { TrainDialog } from './TrainDialog';

/** Outside the component, so that it is as it was on the way back from the gallery. */
const useShown = create<{ tab: string | null; modelId: number | null }>(() => ({ tab: 'models', modelId: null }));
const showModel = (modelId: number): void => useShown.setState({ tab: 'models', modelId });

async function importModel(): Promise<void> {
  const path = await pickFile('Import a model', ['json']);
  if (path) showModel(await commands.models.import.mutate(path));
}

export function ModelsWorkspace(): ReactElement {
  const { data, error } = useQuery(api.models.list.queryOptions());
  const { tab, modelId } = useShown();
  const [isTraining, setTraining] = useState(false);
  if (!data) return <Pending error={error} />;
  const { models, activeId, tables } = data;
  const shown = models.find(({ id }) => id === modelId) ?? models.find(({ id }) => id === activeId) ?? models[0];
  return (
    <WorkspaceTabs tab={tab} onChange={(next) => useShown.setState({ tab: next })}>
      <header className="toolbar">
        <h1>Models</h1>
        <Button onClick={() => setTraining(true)}>Train a model</Button>
        <Button variant="default" onClick={() => attempt(importModel)}>
          Import
        </Button>
        <TabList titles={{ models: 'Models', comparison: 'The paper’s comparison', map: 'Map of defects' }} />
      </header>
      <Tabs.Panel value="models" className="row fill">
        <section aria-label="All models" className="line-right scroll" style={{ width: 230, flex: 'none' }}>
          {models.toReversed().map(({ id, card }) => (
            <NavLink
              key={id}
              component="button"
              label={card.name}
              description={`Model ${id}${card.validation ? ` · ${share(card.validation.accuracy)}` : ''}`}
              bg={id === shown.id ? 'var(--chosen)' : undefined}
              aria-current={id === shown.id}
              rightSection={id === activeId && <Badge size="xs">Active</Badge>}
              onClick={() => showModel(id)}
            />
          ))}
        </section>
        <ModelView key={shown.id} model={shown} isActive={shown.id === activeId} />
      </Tabs.Panel>
      <Tabs.Panel value="comparison" className="column fill scroll">
        <ComparisonView />
      </Tabs.Panel>
      <Tabs.Panel value="map" className="column fill scroll">
        <DefectMap />
      </Tabs.Panel>
      {isTraining && (
        <TrainDialog
          tables={tables}
          suggestedName={`Lab model ${models.length}`}
          onTrained={showModel}
          onClose={() => setTraining(false)}
        />
      )}
    </WorkspaceTabs>
  );
}
