import { Anchor, Box, CloseButton, Group, Text } from '@mantine/core';
import * as Plot from '@observablehq/plot';
import { useMemo, type ReactElement } from 'react';
import { MEASURES, scaled, unitOf } from '../../native/imaging/measures';
import { FLAGS } from '../../native/learning/predictions';
import { histogram, type Bin } from '../../native/statistics/histogram';
import { range } from '../../native/statistics/summary';
import { figure, plural, share } from '../../native/wording';
import { attempt } from '../shared/api';
import { Chart } from '../shared/Chart';
import { ClassMark, ClassName, classScale, styleOf, useClasses } from '../shared/classes';
import { DataTable, type Column } from '../shared/DataTable';
import { ClassButtons } from '../shared/ClassButtons';
import { Explanation } from '../shared/Explanation';
import { labelDefects, useUndoKeys } from '../shared/labelling';
import { MAIN_MEASURES, measureFacts } from '../shared/measure-facts';
import { Empty, Facts } from '../shared/pieces';
import { select } from '../shared/selection';
import { classIndexOf, type Micrograph, type Result } from './types';

interface Props {
  micrograph: Micrograph;
  result: Result;
  defect: number | null;
  /** Equivalent diameters in pixels. */
  sizeRange: [number, number] | null;
  onSizeRange: (range: [number, number] | null) => void;
}

export function DefectsPanel(props: Props): ReactElement {
  const { micrograph, result, defect, sizeRange } = props;
  const styles = useClasses();
  useUndoKeys();
  const { classes, scale, analysisId, model } = micrograph;
  const sizes = result.measurements.diameter;
  const measureColumns = useMemo(
    () =>
      MAIN_MEASURES.map((name): Column => {
        const values = scaled(result.measurements, name, scale);
        const unit = unitOf(name, scale !== null);
        const title = name === 'diameter' ? 'Diameter' : MEASURES[name].label.replace(' diameter', '');
        return {
          title: unit ? `${title} (${unit})` : title,
          width: name === 'diameter' ? '80px' : '88px',
          value: (i) => values[i],
          help: MEASURES[name].help,
        };
      }),
    [result, scale],
  );
  const columns = useMemo(
    (): Column[] => [
      { title: '#', width: '56px', value: (i) => i + 1 },
      {
        title: 'Class',
        width: '54px',
        value: (i) => classIndexOf(micrograph, i),
        show: (i) => (
          <ClassMark
            style={styleOf(
              styles,
              classes.names[classIndexOf(micrograph, i)],
              model?.isStarter && classes.labelled[i] < 0,
            )}
          />
        ),
      },
      {
        title: 'Confidence',
        width: '92px',
        value: (i) => (classes.labelled[i] >= 0 ? 2 : classes.confidences[i]),
        show: (i) =>
          classes.labelled[i] >= 0 ? (
            'labelled'
          ) : classes.predicted[i] < 0 ? (
            '–'
          ) : (
            <span title={FLAGS[classes.flags[i]] ?? undefined}>
              {classes.flags[i] > 0 && '⚑ '}
              {share(classes.confidences[i], 0)}
            </span>
          ),
      },
      ...measureColumns,
      {
        title: 'At the edge',
        width: '64px',
        value: (i) => result.touchesEdge[i],
        show: (i) => (result.touchesEdge[i] ? 'yes' : ''),
      },
    ],
    [micrograph, classes, model, styles, measureColumns, result],
  );
  const rows = useMemo(
    () => sizeRange && range(sizes.length).filter((i) => sizes[i] >= sizeRange[0] && sizes[i] <= sizeRange[1]),
    [sizes, sizeRange],
  );

  if (sizes.length === 0)
    return (
      <Empty title="No defects">
        {micrograph.porosityPercent === null
          ? 'The Results tab says why there is no figure.'
          : 'Nothing in the examined region is darker than the threshold.'}
      </Empty>
    );
  return (
    <>
      <Box p="sm" pb={4}>
        {defect === null ? <SizeChart {...props} /> : <DefectDetails {...props} defect={defect} />}
      </Box>
      {sizeRange && rows && (
        <Text size="xs" px="sm" pb={4}>
          {plural(rows.length, 'defect')} of{' '}
          {sizeRange.map((size) => figure(size * (scale?.umPerPx ?? 1))).join(' to ')}{' '}
          {unitOf('diameter', scale !== null)}.{' '}
          <Anchor component="button" size="xs" onClick={() => props.onSizeRange(null)}>
            Show all
          </Anchor>
        </Text>
      )}
      <div className="column fill line-top">
        <DataTable
          label="Defects"
          count={sizes.length}
          rows={rows}
          columns={columns}
          selected={defect}
          initialSort={{ column: 3, descending: true }}
          onSelect={(index) => select({ defect: { analysisId, index }, target: 'defect' })}
        />
      </div>
    </>
  );
}

function SizeChart({ micrograph, result, onSizeRange }: Props): ReactElement {
  const styles = useClasses();
  const umPerPx = micrograph.scale?.umPerPx ?? 1;
  const { data, options } = useMemo(() => {
    const styleAt = (index: number): ReturnType<typeof styleOf> =>
      styleOf(styles, micrograph.classes.names[index], micrograph.model?.isStarter);
    const bins = histogram(
      scaled(result.measurements, 'diameter', micrograph.scale),
      (i) => classIndexOf(micrograph, i),
      { logarithmic: true },
    );
    const rows = bins.map(({ group, ...bin }) => ({ class: styleAt(group).label, ...bin }));
    const plot: Plot.PlotOptions = {
      x: {
        type: 'log',
        label: `Equivalent diameter (${unitOf('diameter', micrograph.scale !== null)})`,
        ticks: 4,
        tickFormat: '~g',
      },
      y: { label: 'Defects', grid: true, ticks: 4 },
      color: classScale([...new Set(bins.map(({ group }) => group))].map(styleAt)),
      marks: [Plot.rectY(rows, { x1: 'from', x2: 'to', y: 'count', fill: 'class', insetLeft: 1, tip: 'x' })],
    };
    return { data: rows, options: plot };
  }, [micrograph, result, styles]);
  return (
    <Chart
      title="Size distribution"
      options={options}
      data={data}
      height={170}
      onPick={({ from, to }: Bin) => onSizeRange([(from / umPerPx) * (1 - 1e-9), (to / umPerPx) * (1 + 1e-9)])}
    />
  );
}

function DefectDetails({
  micrograph: { classes, scale, model, analysisId },
  result,
  defect,
}: Props & { defect: number }): ReactElement {
  const [labelled, predicted] = [classes.labelled[defect], classes.predicted[defect]];
  const key = { analysisId, index: defect };
  const label = (name: string | null): void =>
    attempt(() => labelDefects([{ ...key, suggestion: classes.names[predicted] }], name, 'viewer'));
  const remarks = [
    labelled >= 0 ? 'Labelled by a person' : predicted >= 0 && `${share(classes.confidences[defect], 0)} confidence`,
    labelled < 0 && FLAGS[classes.flags[defect]],
    result.touchesEdge[defect] === 1 && 'cut by the edge of the region',
  ];
  return (
    <section aria-label="Selected defect">
      <Group justify="space-between" wrap="nowrap">
        <Text fw={600}>
          #{defect + 1}{' '}
          <ClassName
            name={classes.names[labelled >= 0 ? labelled : predicted]}
            byStarter={labelled < 0 && model?.isStarter}
          />
        </Text>
        <CloseButton size="sm" aria-label="Deselect the defect" onClick={() => select({ defect: null })} />
      </Group>
      <Text size="xs" c="dimmed" mb={4}>
        {remarks.filter(Boolean).join('; ')}
      </Text>
      <ClassButtons isCompact current={classes.names[labelled]} onLabel={label} />
      <Box mah={{ base: 190, xl: 400 }} mt={6} className="scroll" tabIndex={0}>
        <Facts
          facts={measureFacts(MAIN_MEASURES, (name) => result.measurements[name][defect], scale?.umPerPx ?? null)}
        />
        {predicted >= 0 && <Explanation defect={key} className={classes.names[predicted]} isLive={false} />}
      </Box>
    </section>
  );
}
