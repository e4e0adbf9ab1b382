import { Button, NativeSelect, Text } from '@mantine/core';
import { IconCube } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { figure, percent, plural } from '../../native/wording';
import { api, attempt } from '../shared/api';
import { DropArea } from '../shared/DropArea';
import { pickFile, pickFolder, TABLE_EXTENSIONS } from '../shared/pick';
import { Empty, Pending } from '../shared/pieces';
import { select, useSelection } from '../shared/selection';
import { ScanDialog } from './ScanDialog';
import { ScanView } from './ScanView';

export function CtWorkspace(): ReactElement {
  const { data, error } = useQuery(api.scans.list.queryOptions());
  const scanId = useSelection((selection) => selection.scanId);
  const [waiting, setWaiting] = useState<string[]>([]);
  if (!data) return <Pending error={error} />;
  const scan = data.scans.find(({ id }) => id === scanId) ?? data.scans.at(0);
  const ask = (pick: () => Promise<string | undefined>) => (): void =>
    attempt(async () => setWaiting([await pick()].filter((path) => path !== undefined)));
  const importers = (
    <>
      <Button
        onClick={ask(() => pickFile('Import a pore table or a multi-page TIFF', [...TABLE_EXTENSIONS, 'tif', 'tiff']))}
      >
        Import a table or TIFF
      </Button>
      <Button variant="default" onClick={ask(() => pickFolder('Import a folder of slices'))}>
        Import a folder of slices
      </Button>
    </>
  );
  return (
    <DropArea hint="Drop pore tables, or folders of slices" onPaths={(paths) => Promise.resolve(setWaiting(paths))}>
      <header className="toolbar">
        <h1>CT</h1>
        {scan && (
          <>
            <NativeSelect
              aria-label="Scan"
              maw={260}
              value={String(scan.id)}
              data={data.scans.map(({ id, name }) => ({ value: String(id), label: name }))}
              onChange={({ target }) => select({ scanId: Number(target.value), pore: null })}
            />
            {importers}
            <Text className="fill" ta="right" fw={600}>
              {plural(scan.summary.count, 'pore')} · {figure(scan.summary.totalVolumeMm3)} mm³
              {scan.summary.porosityPercent !== null && ` · ${percent(scan.summary.porosityPercent)}`}
            </Text>
          </>
        )}
      </header>
      {scan ? (
        <ScanView key={scan.id} scan={scan} models={data.models} />
      ) : (
        <Empty icon={IconCube} title="No CT scans yet" actions={importers}>
          Drop in a pore table from VGSTUDIO, Dragonfly, Avizo, CTAn or Fiji, or the slices themselves.
        </Empty>
      )}
      {waiting.length > 0 && (
        <ScanDialog key={waiting[0]} path={waiting[0]} onClose={() => setWaiting(waiting.slice(1))} />
      )}
    </DropArea>
  );
}
