import { Group, Text } from '@mantine/core';
import { useMemo, type ReactElement } from 'react';
import { isBelowResolution, SIZE_CLASSES, sizeClassOf } from '../../native/volume/pores';
import { attempt, commands } from '../shared/api';
import { ClassButtons } from '../shared/ClassButtons';
import { ClassName } from '../shared/classes';
import { DataTable, type Column } from '../shared/DataTable';
import { undoable, useUndoKeys } from '../shared/labelling';
import { select } from '../shared/selection';
import type { ScanData } from './types';

export function PoreTable({ scan, pores, classes, sphericity, diametersUm, selected }: ScanData): ReactElement {
  useUndoKeys();
  const {
    rule,
    summary: { voxelUm },
  } = scan;
  const measures = useMemo((): Column[] => {
    const { volumeMm3, centresMm, depthMm, isCut } = pores;
    const isUnresolved = (i: number): boolean => voxelUm !== null && isBelowResolution(volumeMm3[i], voxelUm);
    return [
      {
        title: 'Diameter (µm)',
        width: 'minmax(76px, 1fr)',
        value: (i) => diametersUm[i],
        help: 'Of the sphere with the same volume',
      },
      {
        title: 'Size',
        width: '64px',
        value: (i) => sizeClassOf(volumeMm3[i], rule),
        show: (i) => SIZE_CLASSES[sizeClassOf(volumeMm3[i], rule)],
      },
      { title: 'Volume (mm³)', width: 'minmax(84px, 1fr)', value: (i) => volumeMm3[i] },
      {
        title: 'Sphericity',
        width: 'minmax(80px, 1fr)',
        value: (i) => sphericity[i],
        help: 'By the rule’s surface method',
      },
      ...(centresMm
        ? ['x', 'y', 'z'].map((axis, a): Column => ({
            title: `${axis} (mm)`,
            width: 'minmax(56px, 0.7fr)',
            value: (i) => centresMm[3 * i + a],
          }))
        : []),
      ...(depthMm
        ? [
            {
              title: 'Depth (mm)',
              width: '62px',
              value: (i: number) => depthMm[i],
              help: 'From the centre to the part’s surface',
            },
          ]
        : []),
      {
        title: 'Flags',
        width: '118px',
        value: (i) => Number(isUnresolved(i)) + 2 * (isCut?.[i] ?? 0),
        show: (i) => (isCut?.[i] ? 'cut by the scan' : isUnresolved(i) ? 'below resolution' : ''),
      },
    ];
  }, [pores, sphericity, diametersUm, rule, voxelUm]);
  const columns = useMemo(
    (): Column[] => [
      { title: '#', width: '58px', value: (i) => i + 1 },
      {
        title: 'Type',
        isText: true,
        width: '140px',
        value: (i) => classes.classes[i],
        show: (i) => (
          <div style={{ textAlign: 'left' }}>
            <ClassName name={classes.names[classes.classes[i]]} />
            {classes.isLabelled[i] === 1 && ' ✓'}
          </div>
        ),
      },
      ...measures,
    ],
    [classes, measures],
  );
  const current = selected === null ? null : (classes.names[classes.classes[selected]] ?? null);
  const label = (name: string | null): void =>
    attempt(() =>
      undoable(() =>
        commands.scans.label.mutate({ id: scan.id, pore: selected ?? 0, class: name, suggestion: current }),
      ),
    );
  return (
    <>
      <Group px="xs" py={4} gap="xs" component="section" aria-label="Selected pore">
        <Text size="xs" className="fill">
          {selected === null ? (
            'Pick a pore in the view, a chart or the table to relabel it.'
          ) : (
            <>
              <b>Pore {selected + 1}</b> <ClassName name={current} />,{' '}
              {classes.isLabelled[selected] ? 'labelled by a person' : scan.modelId ? 'by the model' : 'by the rule'}
            </>
          )}
        </Text>
        <ClassButtons
          isCompact
          disabled={selected === null}
          current={selected !== null && classes.isLabelled[selected] ? current : null}
          onLabel={label}
        />
      </Group>
      <DataTable
        label="Pores"
        count={scan.summary.count}
        columns={columns}
        selected={selected}
        initialSort={{ column: 2, descending: true }}
        onSelect={(pore) => select({ pore })}
      />
    </>
  );
}
