import { NativeSelect, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { dateTime } from '../../native/wording';
import { api, commands } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { closeDialog } from './dialogs';

export function BackupsDialog({ dir }: { dir: string }): ReactElement {
  const { data: backups = [] } = useQuery(api.projects.backups.queryOptions(dir, { refetchOnMount: 'always' }));
  const [chosen, setChosen] = useState<string>();
  const name = chosen ?? backups.at(0)?.name;
  const restore = async (): Promise<void> => {
    await commands.projects.restore.mutate({ dir, name: name ?? '' });
    // Everything that the window remembers may be from after the backup.
    location.reload();
  };
  return (
    <FormDialog
      title="Restore a backup"
      submitLabel="Restore"
      canSubmit={name !== undefined}
      onSubmit={restore}
      onClose={closeDialog}
    >
      <Text>
        A backup is made when a project is opened, and every ten minutes of work. Restoring one takes back every later
        label and sign-off. The present state is kept as a backup too.
      </Text>
      {name === undefined ? (
        <Text c="dimmed">There is no backup in “{dir}”.</Text>
      ) : (
        <NativeSelect
          label="Go back to"
          value={name}
          data={backups.map((backup) => ({ value: backup.name, label: `${dateTime(backup.at)}, ${backup.kind}` }))}
          onChange={({ target }) => setChosen(target.value)}
        />
      )}
    </FormDialog>
  );
}
