import { Alert, Button, Group, Menu, NativeSelect, Text } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { dateTime } from '../../native/wording';
import { api, attempt, commands, showDone, useAppState } from '../shared/api';
import { pickSavePath } from '../shared/pick';
import { Pending } from '../shared/pieces';
import { PromptDialog } from '../shared/PromptDialog';
import { LabDialog } from './LabDialog';
import { LimitsDialog } from './LimitsDialog';
import { PartList } from './PartList';
import type { Source } from './types';

const FORMATS = { pdf: 'Report as PDF', html: 'Report as HTML', xlsx: 'Tables as XLSX' };
const WHOLE_PROJECT: Source = { scope: null };

/** Kept while another workspace is shown, so that a trace can be followed and come back. */
const useShown = create<{ projectDir?: string; source: Source; row: number }>(() => ({
  source: WHOLE_PROJECT,
  row: 0,
}));

export function ReportsWorkspace(): ReactElement {
  const { person, project } = useAppState() ?? {};
  const source = useShown((shown) => (shown.projectDir === project?.dir ? shown.source : WHOLE_PROJECT));
  const row = useShown((shown) => shown.row);
  const show = (next: Source): void => useShown.setState({ projectDir: project?.dir, source: next });
  const [dialog, setDialog] = useState<'limits' | 'lab' | 'sign'>();
  const { data: parts, error } = useQuery(api.reports.parts.queryOptions(source));
  const { data: settings } = useQuery(api.reports.settings.queryOptions());
  const { data: signed = [] } = useQuery(api.reports.signed.queryOptions());
  const { data: records } = useQuery(api.builds.list.queryOptions());
  const report = signed.find(({ id }) => 'number' in source && id === source.number);

  const option = (value: Source, label: string): { value: string; label: string } => ({
    value: JSON.stringify(value),
    label,
  });
  const groups = [
    {
      group: 'As it stands',
      items: [
        option(WHOLE_PROJECT, 'The whole project'),
        ...(records?.builds ?? []).map(({ id, name }) => option({ scope: { buildId: id } }, `Build ${name}`)),
      ],
    },
    {
      group: 'Signed',
      items: signed.map(({ id, title, isSuperseded }) =>
        option({ number: id }, `Report ${id}: ${title}${isSuperseded ? ' (superseded)' : ''}`),
      ),
    },
    {
      group: 'One part',
      items: (records?.parts ?? [])
        .filter(({ micrographs, scans }) => micrographs.length + scans.length > 0)
        .map(({ id, name }) => option({ scope: { partId: id } }, `Part ${name}`)),
    },
  ];
  const save = async (title: string, name: string, write: (path: string) => Promise<unknown>): Promise<void> => {
    const path = await pickSavePath(title, name);
    if (path) await write(path).then(() => showDone(`Saved ${path}`));
  };
  const close = (): void => setDialog(undefined);
  return (
    <>
      <header className="toolbar">
        <h1>Reports</h1>
        <NativeSelect
          aria-label="Report on"
          w={270}
          value={JSON.stringify(source)}
          data={groups.filter(({ items }) => items.length > 0)}
          onChange={({ target }) => show(JSON.parse(target.value) as Source)}
        />
        {!report && (
          <>
            <Button variant="default" onClick={() => setDialog('limits')}>
              Limits
            </Button>
            <Text size="xs" c="dimmed">
              {settings?.title}
            </Text>
          </>
        )}
        <Group ml="auto" gap="xs">
          <Button variant="default" onClick={() => setDialog('lab')}>
            Letterhead
          </Button>
          <Menu position="bottom-end">
            <Menu.Target>
              <Button variant="default" rightSection={<IconChevronDown size={14} />}>
                Export
              </Button>
            </Menu.Target>
            <Menu.Dropdown>
              {Object.entries(FORMATS).map(([format, label]) => (
                <Menu.Item
                  key={format}
                  disabled={!parts?.length}
                  onClick={() =>
                    attempt(() =>
                      save(label, `${report ? `Report ${report.id}` : 'Draft report'}.${format}`, (path) =>
                        commands.reports.write.mutate({ source, path }),
                      ),
                    )
                  }
                >
                  {label}
                </Menu.Item>
              ))}
              <Menu.Item
                onClick={() =>
                  attempt(() =>
                    save('Archive the project', `${project?.name ?? ''} archive`, (path) =>
                      commands.history.archive.mutate(path),
                    ),
                  )
                }
              >
                Read-only archive of the project
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
          <Button disabled={!parts?.length || Boolean(report)} onClick={() => setDialog('sign')}>
            Sign off
          </Button>
        </Group>
      </header>
      {report && (
        <Alert color={report.isSuperseded ? 'yellow' : 'teal'} radius={0} role="status" style={{ flex: 'none' }}>
          Report {report.id} was signed by {report.person}, {report.role}, on {dateTime(report.at)}.
          {report.isSuperseded && ' It is superseded: the project has changed since. These are the figures as signed.'}
        </Alert>
      )}
      {parts ? (
        <PartList
          key={JSON.stringify(source)}
          source={source}
          parts={parts}
          row={Math.min(row, parts.length - 1)}
          onSelect={(next) => useShown.setState({ row: next })}
        />
      ) : (
        <Pending error={error} />
      )}
      {dialog === 'limits' && settings && <LimitsDialog settings={settings} onClose={close} />}
      {dialog === 'lab' && settings && <LabDialog lab={settings.lab} onClose={close} />}
      {dialog === 'sign' && 'scope' in source && (
        <PromptDialog
          title={`Sign off as ${person ?? ''}`}
          label="Your role"
          description="This freezes the results under a report number. Your name is the one typed in the status bar, which is not authentication."
          initial="QA reviewer"
          submitLabel="Sign"
          onSubmit={async (role) => show({ number: await commands.reports.sign.mutate({ scope: source.scope, role }) })}
          onClose={close}
        />
      )}
    </>
  );
}
