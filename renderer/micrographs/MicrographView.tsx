import { Tabs } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import type { Point } from '../../native/imaging/rasterise';
import { api, attempt, FIXED, STEADY } from '../shared/api';
import { Pending } from '../shared/pieces';
import { useSelection } from '../shared/selection';
import { adjust } from './actions';
import { DefectsPanel } from './DefectsPanel';
import { ResultsPanel } from './ResultsPanel';
import { ScaleDialog } from './ScaleDialog';
import { ThresholdPanel } from './ThresholdPanel';
import type { Micrograph, MicrographRow, Result, Tool } from './types';
import { Viewer } from './Viewer';

export function MicrographView({ id, rows }: { id: number; rows: MicrographRow[] }): ReactElement {
  const details = useQuery({ ...api.micrographs.get.queryOptions(id), ...STEADY });
  const outlines = useQuery({
    ...api.micrographs.result.queryOptions(details.data?.analysisId ?? 0),
    ...FIXED,
    enabled: details.data !== undefined,
    structuralSharing: false,
  });
  const [tab, setTab] = useState<string | null>(useSelection.getState().defect ? 'defects' : 'results');
  // The last matching pair stays on screen until the next is whole.
  const [shown, setShown] = useState<{ micrograph: Micrograph; result: Result } | null>(null);
  if (details.data && outlines.data && details.data !== shown?.micrograph)
    setShown({ micrograph: details.data, result: outlines.data });
  const error = details.error ?? outlines.error;
  if (!shown || error) return <Pending error={error} />;
  return <Inspector key={shown.micrograph.id} {...shown} rows={rows} tab={tab} onTab={setTab} />;
}

interface InspectorProps {
  micrograph: Micrograph;
  result: Result;
  rows: MicrographRow[];
  tab: string | null;
  onTab: (tab: string | null) => void;
}

function Inspector({ micrograph, result, rows, tab, onTab }: InspectorProps): ReactElement {
  const [tool, setTool] = useState<Tool>('pan');
  const [preview, setPreview] = useState<{ analysisId: number; threshold: number } | null>(null);
  const [scaleRequest, setScaleRequest] = useState<{ linePx: number | null } | null>(null);
  const [sizeRange, setSizeRange] = useState<[number, number] | null>(null);
  const chosen = useSelection(({ defect }) => defect);
  const defect = chosen?.analysisId === micrograph.analysisId ? chosen.index : null;
  const previewed = tab === 'threshold' && preview?.analysisId === micrograph.analysisId ? preview.threshold : null;

  const onDrawn = (points: Point[]): void => {
    const [[x0, y0], [x1, y1]] = points;
    if (tool === 'scale')
      setScaleRequest({ linePx: Math.hypot(x1 - x0, (y1 - y0) * (micrograph.fileScale?.aspect ?? 1)) });
    else
      attempt(() =>
        adjust(
          [micrograph.id],
          tool === 'region' ? { region: points } : { exclusions: [...micrograph.adjustments.exclusions, points] },
        ),
      );
    setTool('pan');
  };
  const shared = { micrograph, result };
  return (
    <>
      <Viewer
        {...shared}
        defect={defect}
        tool={tool}
        onTool={setTool}
        onDrawn={onDrawn}
        preview={previewed}
        sizeRange={tab === 'defects' ? sizeRange : null}
        onPicked={() => onTab('defects')}
      />
      <Tabs
        value={tab}
        onChange={onTab}
        keepMounted={false}
        className="column line-left"
        w="clamp(344px, 26vw, 520px)"
        style={{ flex: 'none' }}
      >
        <Tabs.List grow>
          <Tabs.Tab value="results">Results</Tabs.Tab>
          <Tabs.Tab value="defects">Defects</Tabs.Tab>
          <Tabs.Tab value="threshold">Threshold</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="results" className="fill scroll" p="sm">
          <ResultsPanel
            micrograph={micrograph}
            onSetScale={() => setScaleRequest({ linePx: null })}
            onSetThreshold={result.greyScale ? () => onTab('threshold') : undefined}
          />
        </Tabs.Panel>
        <Tabs.Panel value="defects" className="column fill">
          <DefectsPanel {...shared} defect={defect} sizeRange={sizeRange} onSizeRange={setSizeRange} />
        </Tabs.Panel>
        <Tabs.Panel value="threshold" className="fill scroll" p="sm">
          <ThresholdPanel
            {...shared}
            rows={rows}
            preview={previewed}
            onPreview={(threshold) =>
              setPreview(threshold === null ? null : { analysisId: micrograph.analysisId, threshold })
            }
          />
        </Tabs.Panel>
      </Tabs>
      {scaleRequest && (
        <ScaleDialog
          micrograph={micrograph}
          rows={rows}
          linePx={scaleRequest.linePx}
          onDrawLine={() => setTool('scale')}
          onClose={() => setScaleRequest(null)}
        />
      )}
    </>
  );
}
