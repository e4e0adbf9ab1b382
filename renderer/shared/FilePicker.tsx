import { Button, Checkbox, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { IconArrowUp, IconFile, IconFolder, IconMicroscope } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, STEADY } from './api';
import { DataTable } from './DataTable';
import { usePickRequest, type PickRequest } from './pick';
import { IconButton } from './pieces';

const LAST_FOLDER = 'porelens-last-folder';

/** The browser host's stand-in for the system's file dialogs. It shows the files of the machine that runs PoreLens. */
export function FilePicker(): ReactElement | null {
  const request = usePickRequest(({ open }) => open);
  return (
    request && (
      <Modal opened onClose={() => request.finish([])} title={request.title} size={640} zIndex={350}>
        <Browser {...request} />
      </Modal>
    )
  );
}

function Browser({
  kind,
  extensions,
  suggestedName = '',
  finish,
}: PickRequest & { finish: (paths: string[]) => void }): ReactElement {
  const [folder, setFolder] = useState(localStorage.getItem(LAST_FOLDER) ?? '');
  const [name, setName] = useState(suggestedName);
  const [ticked, setTicked] = useState<string[]>([]);
  const [row, setRow] = useState<number | null>(null);
  const {
    data: listing,
    error,
    isFetching,
  } = useQuery({ ...api.files.list.queryOptions(folder), ...STEADY, gcTime: 0 });
  const entries = error
    ? []
    : (listing?.entries ?? []).filter(
        (entry) =>
          entry.isFolder ||
          (kind !== 'folder' &&
            (extensions?.some((ending) => entry.name.toLowerCase().endsWith(`.${ending}`)) ?? true)),
      );

  const enter = (path: string): void => {
    setFolder(path);
    setTicked([]);
    setRow(null);
  };
  const done = (paths: string[]): void => {
    localStorage.setItem(LAST_FOLDER, listing?.dir ?? '');
    finish(paths);
  };
  const toggle = (path: string): void =>
    setTicked(ticked.includes(path) ? ticked.filter((other) => other !== path) : [...ticked, path]);
  const current = row === null ? undefined : entries.at(row);
  const here = listing && !error && !isFetching ? listing : undefined;
  const chosen = {
    save: here && name.trim() ? [`${here.dir}${here.separator}${name.trim()}`] : [],
    folder: current ? [current.path] : here ? [here.dir] : [],
    file: current && !current.isFolder ? [current.path] : [],
    files: ticked.length > 0 ? ticked : current ? [current.path] : here ? [here.dir] : [],
  }[kind];
  const replaces = kind === 'save' && entries.some((entry) => entry.name === name.trim() && !entry.isFolder);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (chosen.length > 0) done(chosen);
      }}
    >
      <Stack gap="xs">
        <Group gap="xs" align="end" wrap="nowrap">
          <IconButton
            icon={IconArrowUp}
            label="Up one folder"
            onClick={() => enter(error ? '' : (listing?.parent ?? ''))}
          />
          <TextInput
            className="fill"
            label="Folder"
            data-autofocus
            value={folder || (listing?.dir ?? '')}
            onChange={(event) => enter(event.target.value)}
          />
        </Group>
        <div className="column" style={{ height: 300, border: 'var(--line)' }}>
          <DataTable
            label="Files"
            count={entries.length}
            selected={row}
            onSelect={setRow}
            onOpen={(i) =>
              entries[i].isFolder && !(entries[i].isProject && kind === 'folder')
                ? enter(entries[i].path)
                : kind === 'save'
                  ? setName(entries[i].name)
                  : done([entries[i].path])
            }
            columns={[
              {
                title: error?.message ?? 'Double-click a folder to enter it',
                width: '1fr',
                isText: true,
                show: (i) => {
                  const Picture = entries[i].isProject ? IconMicroscope : entries[i].isFolder ? IconFolder : IconFile;
                  return (
                    <Group gap={6} wrap="nowrap">
                      {kind === 'files' && (
                        <Checkbox
                          aria-label={entries[i].name}
                          checked={ticked.includes(entries[i].path)}
                          onChange={() => toggle(entries[i].path)}
                        />
                      )}
                      <Picture size={16} aria-hidden /> {entries[i].name}
                    </Group>
                  );
                },
              },
            ]}
          />
        </div>
        {kind === 'save' && <TextInput label="Name" value={name} onChange={(event) => setName(event.target.value)} />}
        <Group justify="end" gap="xs" wrap="nowrap">
          <Text size="xs" c="dimmed" className="fill" truncate>
            {replaces ? 'A file of this name exists.' : chosen.length > 1 ? `${chosen.length} chosen` : chosen.at(0)}
          </Text>
          <Button variant="default" onClick={() => finish([])}>
            Cancel
          </Button>
          <Button type="submit" disabled={chosen.length === 0}>
            {replaces ? 'Replace' : kind === 'save' ? 'Save' : 'Choose'}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
