import { Tabs } from '@mantine/core';
import type { ReactElement } from 'react';
import { create } from 'zustand';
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
    <Tabs
      value={tab}
      onChange={(next) => useTab.setState({ tab: next })}
      keepMounted={false}
      variant="pills"
      className="column fill"
    >
      <header className="toolbar">
        <h1>Audit</h1>
        <Tabs.List ml="auto">
          {TABS.map(([title], i) => (
            <Tabs.Tab key={title} value={String(i)} py={7}>
              {title}
            </Tabs.Tab>
          ))}
        </Tabs.List>
      </header>
      {TABS.map(([title, View], i) => (
        <Tabs.Panel key={title} value={String(i)} className="column fill">
          <View />
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
