import { Alert, Box, Button, Group, SegmentedControl, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { IconFlask } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import type { Scores } from '../../native/learning/validation';
import { defaultSpec, specKey } from '../../native/voxels/trial-specs';
import { figure, plural, share } from '../../native/wording';
import { api } from '../shared/api';
import { Chart } from '../shared/Chart';
import { DataTable, type Column } from '../shared/DataTable';
import { Empty, Pending } from '../shared/pieces';
import { PlanDialog } from './PlanDialog';
import { wordFor, type Trial } from './types';

function columnsOf(trials: Trial[]): Column[] {
  const word = (
    title: string,
    width: number,
    field: 'target' | 'features' | 'approach' | 'balancing' | 'learner',
  ): Column => ({ title, width: `${width}px`, isText: true, value: (i) => wordFor(trials[i].spec[field]) });
  const rate = (title: string, help: string, value: (trial: Trial) => number | null | undefined): Column => ({
    title,
    help,
    width: 'minmax(76px, 1fr)',
    value: (i) => value(trials[i]) ?? null,
    show: (i) => share(value(trials[i])),
  });
  const baseline = ({ spec }: Trial): Scores | undefined =>
    spec.target === 'presence'
      ? trials.find((other) => specKey(other.spec) === specKey(defaultSpec(spec.sizeMm, 'no-signal')))?.result?.test
      : undefined;
  return [
    word('Predicts', 80, 'target'),
    { title: 'Size (mm)', width: '56px', value: (i) => trials[i].spec.sizeMm, show: (i) => trials[i].spec.sizeMm },
    word('Features', 158, 'features'),
    word('Voxels', 100, 'approach'),
    word('Balancing', 106, 'balancing'),
    word('Learner', 94, 'learner'),
    rate(
      'Balanced, folds',
      'Balanced accuracy in five folds by part',
      ({ result }) => result?.validation.balancedAccuracy,
    ),
    rate(
      'Balanced, held out',
      'Balanced accuracy on the held-out parts',
      ({ result }) => result?.test.balancedAccuracy,
    ),
    rate(
      'No-signal baseline',
      'A model that knows the build, the settings and the geometry, on the same held-out parts',
      (trial) => baseline(trial)?.balancedAccuracy,
    ),
    rate(
      'Constant baseline',
      'The balanced accuracy of always giving one answer',
      ({ result }) => result && 1 / result.test.recall.length,
    ),
    rate('Recall', 'Of the last class (porous, or keyhole), held out', ({ result }) => result?.test.recall.at(-1)),
    rate('Precision', 'Of the last class (porous, or keyhole), held out', ({ result }) =>
      result?.test.precision.at(-1),
    ),
    rate('Accuracy', 'Plain accuracy, as the paper reports it', ({ result }) => result?.test.accuracy),
    rate(
      'Other build',
      'Balanced accuracy, leaving out one build at a time',
      ({ result }) => result?.otherBuild?.balancedAccuracy,
    ),
    { title: 'Training (s)', width: '76px', value: (i) => trials[i].result?.trainingSeconds ?? null },
    { title: 'Model (kB)', width: '70px', value: (i) => (trials[i].result?.modelBytes ?? NaN) / 1000 },
    { title: 'Voxels a second', width: '90px', value: (i) => Number(trials[i].result?.voxelsPerSecond.toPrecision(2)) },
  ];
}

function chartOf(trials: Trial[]): { data: object[]; options: Plot.PlotOptions } {
  const data = trials.flatMap(({ spec, result }) =>
    result && spec.target === 'presence'
      ? [
          {
            ...spec,
            row: `${spec.sizeMm} mm, ${wordFor(spec.features)}`,
            learner: wordFor(spec.learner),
            heldOut: result.test.balancedAccuracy,
            folds: result.validation.balancedAccuracy,
          },
        ]
      : [],
  );
  const options: Plot.PlotOptions = {
    marginLeft: 200,
    x: { label: 'Balanced accuracy on held-out parts (%)', percent: true, grid: true, nice: true },
    y: { label: null },
    color: {
      domain: ['forest', 'knn', 'bagged-trees', 'network'].map(wordFor),
      range: ['#339af0', '#e69f00', '#009e73', '#cc79a7'],
    },
    marks: [
      Plot.ruleX([0.5], { strokeDasharray: '4 3' }),
      Plot.dot(data, {
        x: 'heldOut',
        y: 'row',
        stroke: 'learner',
        r: 4,
        channels: { approach: 'approach', balancing: 'balancing' },
        tip: true,
      }),
    ],
  };
  return { data, options };
}

export function StudyView({ onFitted }: { onFitted: () => void }): ReactElement {
  const { data, error } = useQuery(api.study.view.queryOptions());
  const [isPlanning, setPlanning] = useState(false);
  const [layout, setLayout] = useState('Table');
  const [row, setRow] = useState<number | null>(null);
  const fit = useMutation({ ...api.study.fitModel.mutationOptions(), onSuccess: onFitted });
  const shown = useMemo(() => data && { columns: columnsOf(data.trials), chart: chartOf(data.trials) }, [data]);
  if (!data || !shown) return <Pending error={error} />;
  const { trials, verdicts, notes, partCount } = data;
  const starter = <Button onClick={() => setPlanning(true)}>Run the study</Button>;
  const best = verdicts.toSorted((a, b) => b.gain - a.gain).at(0);
  const spec = row === null ? best && defaultSpec(best.sizeMm) : trials.at(row)?.spec;
  return (
    <>
      {trials.length === 0 ? (
        <Empty icon={IconFlask} title="No trials on this data yet" actions={starter}>
          {plural(partCount, 'part has', 'parts have')} sensor data and an aligned scan. The study tries the paper’s
          grid and the default, in folds by part.
        </Empty>
      ) : (
        <>
          <Box p="xs" pb={0}>
            {verdicts.length > 0 && (
              <Alert
                color={verdicts.some(({ sensorsHelp }) => sensorsHelp) ? 'teal' : 'gray'}
                role="status"
                aria-label="Verdict"
              >
                {verdicts.map(({ sizeMm, words }) => (
                  <Text key={sizeMm} size="xs">
                    <b>At {figure(sizeMm, 2)} mm.</b> {words}
                  </Text>
                ))}
              </Alert>
            )}
            <Box mah={70} mt={4} className="scroll" tabIndex={0}>
              {notes.map((note) => (
                <Text key={note} size="xs" c="dimmed">
                  {note}
                </Text>
              ))}
            </Box>
          </Box>
          <Group className="toolbar">
            {starter}
            <Button
              variant="default"
              loading={fit.isPending}
              disabled={!spec || spec.target === 'type'}
              onClick={() => spec && fit.mutate(spec)}
            >
              Make a screening model from {row === null ? 'the default' : 'this row'}
            </Button>
            <SegmentedControl
              ml="auto"
              aria-label="Layout"
              data={['Table', 'Chart']}
              value={layout}
              onChange={setLayout}
            />
          </Group>
          {layout === 'Table' ? (
            <DataTable label="Trials" count={trials.length} columns={shown.columns} selected={row} onSelect={setRow} />
          ) : (
            <Box p="sm" className="fill scroll">
              <Chart title="The voxel study" {...shown.chart} height={380} />
            </Box>
          )}
        </>
      )}
      {isPlanning && <PlanDialog onClose={() => setPlanning(false)} />}
    </>
  );
}
