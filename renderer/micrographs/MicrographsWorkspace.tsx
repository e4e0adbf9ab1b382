import { Button, Menu, SegmentedControl, Text } from '@mantine/core';
import { IconAdjustments, IconDownload, IconFolderPlus, IconPhotoPlus, IconRefresh } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useState, type ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api, attempt, commands, useCoreStatus } from '../shared/api';
import { DropArea } from '../shared/DropArea';
import { Empty, Pending } from '../shared/pieces';
import { showProblems } from '../shared/Problems';
import { select, useSelection } from '../shared/selection';
import { addFiles, addFolder, exportResults, importPaths } from './actions';
import { BatchTable } from './BatchTable';
import { MicrographView } from './MicrographView';
import { RecipeDialog } from './RecipeDialog';

export function MicrographsWorkspace(): ReactElement {
  const { data: rows, error } = useQuery(api.micrographs.list.queryOptions());
  const chosenId = useSelection(({ micrographId }) => micrographId);
  const isWorking = useCoreStatus(({ jobs }) => jobs.length > 0);
  const [layout, setLayout] = useState('Image');
  const [editsRecipe, setEditsRecipe] = useState(false);
  const current = rows?.find(({ id }) => id === chosenId) ?? rows?.at(0);
  useEffect(() => {
    // Hold on to the first one, or the view would jump while a batch arrives.
    if (chosenId === null && current) select({ micrographId: current.id });
  }, [chosenId, current]);
  if (!rows) return <Pending error={error} />;

  const ids = rows.map(({ id }) => id);
  const outdated = rows.filter(({ isOutdated }) => isOutdated).length;
  const adders = (
    <>
      <Button leftSection={<IconPhotoPlus size={16} />} onClick={() => attempt(addFiles)}>
        Add images
      </Button>
      <Button variant="default" leftSection={<IconFolderPlus size={16} />} onClick={() => attempt(addFolder)}>
        Add a folder
      </Button>
    </>
  );
  return (
    <DropArea hint="Drop micrographs or folders to analyse them" onPaths={importPaths}>
      <header className="toolbar">
        <h1>Micrographs</h1>
        {current && adders}
        <Button variant="default" leftSection={<IconAdjustments size={16} />} onClick={() => setEditsRecipe(true)}>
          Recipe
        </Button>
        {current && (
          <>
            <Menu>
              <Menu.Target>
                <Button variant="default" leftSection={<IconDownload size={16} />}>
                  Export
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Label>All micrographs</Menu.Label>
                <Menu.Item onClick={() => attempt(() => exportResults(ids, ['csv']))}>Tables as CSV</Menu.Item>
                <Menu.Item onClick={() => attempt(() => exportResults(ids, ['xlsx']))}>Tables as XLSX</Menu.Item>
                <Menu.Item onClick={() => attempt(() => exportResults(ids, ['overlays']))}>Overlay images</Menu.Item>
                <Menu.Label>The selected one</Menu.Label>
                <Menu.Item onClick={() => attempt(() => exportResults([current.id], ['csv', 'xlsx', 'overlays']))}>
                  Its tables and overlay
                </Menu.Item>
              </Menu.Dropdown>
            </Menu>
            {outdated > 0 && !isWorking && (
              <Button
                variant="light"
                leftSection={<IconRefresh size={16} />}
                onClick={() =>
                  attempt(async () => showProblems((await commands.micrographs.refresh.mutate()).failures))
                }
              >
                Update {plural(outdated, 'older result')}
              </Button>
            )}
            <Text className="fill" ta="right" size="xs" c="dimmed">
              {plural(rows.length, 'micrograph')}
            </Text>
            <SegmentedControl aria-label="Layout" data={['Image', 'Table']} value={layout} onChange={setLayout} />
          </>
        )}
      </header>
      {!current ? (
        <Empty icon={IconPhotoPlus} title={isWorking ? 'Analysing…' : 'Drop micrographs here'} actions={adders}>
          TIFF, PNG, JPEG or BMP images of polished sections, or binary masks. Each gets its porosity, and every defect
          outlined, measured and classified.
        </Empty>
      ) : (
        <div className="row fill">
          <div
            className={layout === 'Table' ? 'column fill' : 'column line-right'}
            style={{ width: 'clamp(244px, 21vw, 360px)', flex: layout === 'Table' ? undefined : 'none' }}
          >
            <BatchTable
              key={layout}
              rows={rows}
              selectedId={current.id}
              isWide={layout === 'Table'}
              onOpen={() => setLayout('Image')}
            />
          </div>
          {layout === 'Image' && <MicrographView id={current.id} rows={rows} />}
        </div>
      )}
      {editsRecipe && <RecipeDialog micrographCount={rows.length} onClose={() => setEditsRecipe(false)} />}
    </DropArea>
  );
}
