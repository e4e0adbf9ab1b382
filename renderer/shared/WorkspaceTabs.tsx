import { Tabs } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  tab: string | null;
  onChange: (tab: string | null) => void;
  children: ReactNode;
}

/** A workspace of several views. Only the one on show is mounted, so the others ask for nothing. */
export function WorkspaceTabs({ tab, onChange, children }: Props): ReactElement {
  return (
    <Tabs value={tab} onChange={onChange} keepMounted={false} variant="pills" className="column fill">
      {children}
    </Tabs>
  );
}

/** The tabs at the end of a workspace's toolbar, from each view's title. */
export function TabList({ titles }: { titles: Record<string, string> }): ReactElement {
  return (
    <Tabs.List ml="auto">
      {Object.entries(titles).map(([value, title]) => (
        <Tabs.Tab key={value} value={value} py={7}>
          {title}
        </Tabs.Tab>
      ))}
    </Tabs.List>
  );
}
