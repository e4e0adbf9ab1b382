import { Button, Menu, NativeSelect, Tabs } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { api, attempt, commands } from '../shared/api';
import { DropArea } from '../shared/DropArea';
import { pickFile, TABLE_EXTENSIONS } from '../shared/pick';
import { Empty, Pending } from '../shared/pieces';
import { PromptDialog } from '../shared/PromptDialog';
import { TabList, WorkspaceTabs } from '../shared/WorkspaceTabs';
import { BuildFacts } from './BuildFacts';
import { MatchDialog } from './MatchDialog';
import { PartsGrid } from './PartsGrid';
import { ProcessWindow } from './ProcessWindow';
import { SheetDialog } from './SheetDialog';
import { SideBySide } from './SideBySide';

/** Outside the component, so that it is as it was on the way back from a micrograph. */
const useShown = create<{ tab: string | null; buildId: number | null }>(() => ({ tab: 'parts', buildId: null }));

export function BuildsWorkspace(): ReactElement {
  const { data, error } = useQuery(api.builds.list.queryOptions());
  const { data: removed = [] } = useQuery(api.builds.removed.queryOptions());
  const { tab, buildId } = useShown();
  const [sheetPath, setSheetPath] = useState<string>();
  const [dialog, setDialog] = useState<'build' | 'match' | null>(null);
  const build = data?.builds.length === 1 ? data.builds[0] : data?.builds.find(({ id }) => id === buildId);
  const parts = useMemo(() => data?.parts.filter((part) => !build || part.buildId === build.id) ?? [], [data, build]);
  if (!data) return <Pending error={error} />;

  const hasBuilds = data.builds.length > 0;
  const starters = (
    <>
      <Button
        onClick={() => attempt(async () => setSheetPath(await pickFile('Import a parameter sheet', TABLE_EXTENSIONS)))}
      >
        Import a sheet
      </Button>
      <Button variant="default" onClick={() => setDialog('build')}>
        New build
      </Button>
    </>
  );
  return (
    <DropArea hint="Drop a parameter sheet" onPaths={([path]) => Promise.resolve(setSheetPath(path))}>
      <WorkspaceTabs tab={tab} onChange={(next) => useShown.setState({ tab: next })}>
        <header className="toolbar">
          <h1>Builds</h1>
          {hasBuilds && (
            <>
              <NativeSelect
                aria-label="Build"
                maw={280}
                value={String(build?.id ?? '')}
                data={[
                  ...(data.builds.length > 1 ? [{ value: '', label: 'All builds' }] : []),
                  ...data.builds.map(({ id, name }) => ({ value: String(id), label: name })),
                ]}
                onChange={({ target }) => useShown.setState({ buildId: Number(target.value) || null })}
              />
              {starters}
              <Button variant="default" onClick={() => setDialog('match')}>
                Match by name
              </Button>
            </>
          )}
          {removed.length > 0 && (
            <Menu>
              <Menu.Target>
                <Button variant="default">Removed ({removed.length})</Button>
              </Menu.Target>
              <Menu.Dropdown mah={400} className="scroll">
                {removed.map(({ table, id, name }) => (
                  <Menu.Item
                    key={`${table} ${id}`}
                    onClick={() => attempt(() => commands.builds.setRemoved.mutate({ table, id, removed: false }))}
                  >
                    Restore the {table.slice(0, -1)} {name}
                  </Menu.Item>
                ))}
              </Menu.Dropdown>
            </Menu>
          )}
          {hasBuilds && <TabList titles={{ parts: 'Parts', window: 'Process window', compare: 'Side by side' }} />}
        </header>
        {hasBuilds ? (
          <>
            <Tabs.Panel value="parts" className="column fill">
              {build && <BuildFacts key={build.id} build={build} />}
              <PartsGrid parts={parts} builds={build ? null : data.builds} />
            </Tabs.Panel>
            <Tabs.Panel value="window" className="column fill scroll">
              <ProcessWindow parts={parts} />
            </Tabs.Panel>
            <Tabs.Panel value="compare" className="column fill scroll">
              <SideBySide key={build?.id} parts={parts} />
            </Tabs.Panel>
          </>
        ) : (
          <Empty icon={IconStack2} title="No builds yet" actions={starters}>
            Drop in a CSV or XLSX sheet with one row for each part. Micrographs and scans are matched to its parts by
            name.
          </Empty>
        )}
      </WorkspaceTabs>
      {sheetPath && <SheetDialog path={sheetPath} onClose={() => setSheetPath(undefined)} />}
      {dialog === 'match' && <MatchDialog onClose={() => setDialog(null)} />}
      {dialog === 'build' && (
        <PromptDialog
          title="New build"
          label="Name"
          submitLabel="Add"
          onSubmit={async (name) => useShown.setState({ buildId: await commands.builds.addBuild.mutate(name) })}
          onClose={() => setDialog(null)}
        />
      )}
    </DropArea>
  );
}
