import { Button, Menu, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api, attempt, commands, showDone, type Outputs } from '../shared/api';
import { ClassName } from '../shared/classes';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import { pickFile, pickFolder, TABLE_EXTENSIONS } from '../shared/pick';
import { Notes, SmallTable } from '../shared/pieces';
import { remove } from '../shared/removal';
import { showProblems } from '../shared/Problems';

async function importTable(): Promise<void> {
  const path = await pickFile('Import a table of features and classes', TABLE_EXTENSIONS);
  if (!path) return;
  const { count, notes } = await commands.labels.importTable.mutate(path);
  showDone(
    `Imported ${plural(count, 'row')}. Choose the table as the source when you train a model. ${notes.join(' ')}`,
  );
}

async function exportCrops(): Promise<void> {
  const dir = await pickFolder('Export labelled crops to a folder');
  if (dir) showDone(`Exported ${plural(await commands.labels.exportCrops.mutate(dir), 'crop')} to ${dir}`);
}

export function ExchangeMenu(): ReactElement {
  const [cropFolder, setCropFolder] = useState<string>();
  const [umPerPx, setUmPerPx] = useState<number | null>(null);
  const [merged, setMerged] = useState<Outputs['labels']['merge']>();
  const cropSets = useQuery(api.labels.sources.queryOptions()).data?.filter(({ kind }) => kind === 'crops') ?? [];
  const merge = async (): Promise<void> => {
    const dir = await pickFolder('Choose your colleague’s copy of this project');
    if (dir) setMerged(await commands.labels.merge.mutate(dir));
  };
  const importCrops = async (path: string): Promise<void> => {
    const { count, failures } = await commands.labels.importCrops.mutate({ path, umPerPx });
    showDone(`Imported ${plural(count, 'labelled crop')}.`);
    showProblems(failures);
  };
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default">Import and export</Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            onClick={() =>
              attempt(async () =>
                setCropFolder(await pickFolder('Choose the folder that holds one folder for each class')),
              )
            }
          >
            Import class folders of crops
          </Menu.Item>
          <Menu.Item onClick={() => attempt(importTable)}>Import a feature table</Menu.Item>
          <Menu.Item onClick={() => attempt(merge)}>Merge a colleague’s labels</Menu.Item>
          <Menu.Item onClick={() => attempt(exportCrops)}>Export labelled crops</Menu.Item>
          {cropSets.map(({ id, name }) => (
            <Menu.Item key={id} onClick={() => attempt(() => remove('micrographs', id, name))}>
              Remove the crops “{name}”
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {cropFolder && (
        <FormDialog
          title="Import crops"
          submitLabel="Import"
          closesAtOnce
          onSubmit={() => importCrops(cropFolder)}
          onClose={() => setCropFolder(undefined)}
        >
          <NumberField
            label="Pixel size of the crops (µm)"
            description="Leave it empty if it is not known. The micrograph paper’s crops have 0.55812."
            data-autofocus
            value={umPerPx}
            onChange={setUmPerPx}
          />
        </FormDialog>
      )}
      {merged && (
        <Modal opened onClose={() => setMerged(undefined)} title="Merged labels" size="lg">
          <Stack gap="xs">
            <Text>
              {plural(merged.added, 'new label')}, {plural(merged.conflicts.length, 'conflict')}.{' '}
              {merged.conflicts.length > 0 && 'Yours stand until you decide each in the queue “To review”.'}
            </Text>
            <Notes
              colour="yellow"
              notes={merged.missing.map(
                (name) => `${name} is not in this project. Add it, and merge again for its labels.`,
              )}
            />
            {merged.conflicts.length > 0 && (
              <SmallTable
                textColumns={3}
                head={['Defect', 'Here', 'In their copy']}
                rows={merged.conflicts.slice(0, 300).map((one) => [
                  `#${one.defect} of ${one.micrograph}`,
                  <>
                    <ClassName name={one.ours} /> ({one.ourPerson})
                  </>,
                  <>
                    <ClassName name={one.theirs} /> ({one.theirPerson})
                  </>,
                ])}
              />
            )}
          </Stack>
        </Modal>
      )}
    </>
  );
}
