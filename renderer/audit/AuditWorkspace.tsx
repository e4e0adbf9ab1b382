import { Tabs } from '@mantine/core';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { TabList, WorkspaceTabs } from '../shared/WorkspaceTabs';
import { AuditResults } from './AuditResults';
import { ByEye } from './ByEye';
import { HistoryView } from './HistoryView';
import { UsesView } from './UsesView';
import { VoxelReview } from './VoxelReview';

const TABS = Object.entries({
  'Blind audit': AuditResults,
  'By eye': ByEye,
  'Voxels against CT': VoxelReview,
  'Scales and models': UsesView,
  History: HistoryView,
});
const useTab = create<{ tab: string | null }>(() => ({ tab: '0' }));

export function AuditWorkspace(): ReactElement {
  const { tab } = useTab();
  return (
    <WorkspaceTabs tab={tab} onChange={(next) => useTab.setState({ tab: next })}>
      <header className="toolbar">
        <h1>Audit</h1>
        <TabList titles={Object.fromEntries(TABS.map(([title], i) => [i, title]))} />
      </header>
      {TABS.map(([title, View], i) => (
        <Tabs.Panel key={title} value={String(i)} className="column fill">
          <View />
        </Tabs.Panel>
      ))}
    </WorkspaceTabs>
  );
}
