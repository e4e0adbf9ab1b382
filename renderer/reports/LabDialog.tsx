import { Button, Group, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { attempt, commands, type Outputs } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { pickFile } from '../shared/pick';

export function LabDialog({
  lab,
  onClose,
}: {
  lab: Outputs['reports']['settings']['lab'];
  onClose: () => void;
}): ReactElement {
  const [name, setName] = useState(lab.name);
  const [logoPath, setLogoPath] = useState<string | null>();
  const logo = logoPath === undefined ? lab.logoFile && 'The saved logo' : logoPath?.split(/[\\/]/).at(-1);
  return (
    <FormDialog
      title="Letterhead"
      submitLabel="Save"
      onSubmit={() => commands.reports.setLab.mutate({ name, logoPath })}
      onClose={onClose}
    >
      <TextInput label="The lab’s name" data-autofocus value={name} onChange={({ target }) => setName(target.value)} />
      <Group gap="xs">
        <Button
          variant="default"
          onClick={() =>
            attempt(async () =>
              setLogoPath((await pickFile('Choose a logo', ['png', 'jpg', 'jpeg', 'svg'])) ?? logoPath),
            )
          }
        >
          Choose a logo
        </Button>
        {logo && (
          <Button variant="default" onClick={() => setLogoPath(null)}>
            No logo
          </Button>
        )}
        <Text size="xs">{logo}</Text>
      </Group>
    </FormDialog>
  );
}
