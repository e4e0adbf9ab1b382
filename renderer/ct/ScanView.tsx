import { SegmentedControl, Tabs } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { diameterUm, judgedSphericity } from '../../native/volume/pores';
import { api, FIXED } from '../shared/api';
import { Pending } from '../shared/pieces';
import { useSelection } from '../shared/selection';
import { PoreCharts } from './PoreCharts';
import { PoreSpace } from './PoreSpace';
import { PoreTable } from './PoreTable';
import { RulePanel } from './RulePanel';
import { ScanPanel } from './ScanPanel';
import { SliceViewer } from './SliceViewer';
import type { PoreModel, Scan } from './types';

export function ScanView({ scan, models }: { scan: Scan; models: PoreModel[] }): ReactElement {
  const { data: result, error } = useQuery({
    ...api.scans.result.queryOptions(scan.id),
    ...FIXED,
    structuralSharing: false,
  });
  const { data: classes } = useQuery({ ...api.scans.classes.queryOptions(scan.id), structuralSharing: false });
  const pore = useSelection((selection) => selection.pore);
  const [view, setView] = useState('3D');
  const [tab, setTab] = useState<string | null>('types');
  const measures = useMemo(
    () =>
      result && {
        sphericity: judgedSphericity(result.pores, scan.rule),
        diametersUm: result.pores.volumeMm3.map(diameterUm),
      },
    [result, scan.rule],
  );
  if (!result || !classes || !measures) return <Pending error={error} />;

  const data = {
    ...result,
    ...measures,
    scan,
    classes,
    selected: pore !== null && pore < scan.summary.count ? pore : null,
  };
  const switcher = scan.stack && (
    <SegmentedControl aria-label="View" data={['3D', 'Slices']} value={view} onChange={setView} />
  );
  return (
    <div className="row fill">
      <div className="column fill">
        <div className="column" style={{ flex: '3 1 0' }}>
          {view === '3D' ? (
            <PoreSpace {...data}>{switcher}</PoreSpace>
          ) : (
            <SliceViewer {...data}>{switcher}</SliceViewer>
          )}
        </div>
        <div className="column line-top" style={{ flex: '1.5 1 0' }}>
          <PoreTable {...data} />
        </div>
      </div>
      <Tabs
        value={tab}
        onChange={setTab}
        keepMounted={false}
        className="column line-left"
        w={380}
        style={{ flex: 'none' }}
      >
        <Tabs.List grow>
          <Tabs.Tab value="types">Types</Tabs.Tab>
          <Tabs.Tab value="charts">Charts</Tabs.Tab>
          <Tabs.Tab value="scan">Scan and part</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="types" className="fill scroll" p="sm">
          <RulePanel {...data} models={models} />
        </Tabs.Panel>
        <Tabs.Panel value="charts" className="fill scroll" p="sm">
          <PoreCharts {...data} />
        </Tabs.Panel>
        <Tabs.Panel value="scan" className="fill scroll" p="sm">
          <ScanPanel {...data} />
        </Tabs.Panel>
      </Tabs>
    </div>
  );
}
