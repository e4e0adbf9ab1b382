import { SegmentedControl } from '@mantine/core';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { colourBytes } from '../../native/colours';
import { sizeClassOf } from '../../native/volume/pores';
import { styleOf, useClasses } from '../shared/classes';
import { Empty } from '../shared/pieces';
import { PointCloud } from '../shared/PointCloud';
import { select } from '../shared/selection';
import type { ScanData } from './types';

const SIZE_COLOURS = ['#4aa3c7', '#7ad151', '#fde725'];

export function PoreSpace({
  scan: { rule },
  pores,
  surfaceMm,
  classes,
  selected,
  children,
}: ScanData & { children: ReactNode }): ReactElement {
  const styles = useClasses();
  const [colouring, setColouring] = useState('Type');
  const balls = useMemo(
    () =>
      pores.centresMm && {
        positions: new Float32Array(pores.centresMm),
        sizes: new Float32Array(pores.volumeMm3.map((volume) => Math.cbrt((6 * volume) / Math.PI))),
      },
    [pores],
  );
  const layers = useMemo(() => {
    if (!balls) return [];
    const palette = (
      colouring === 'Size' ? SIZE_COLOURS : ['', ...classes.names].map((name) => styleOf(styles, name).colour)
    ).map(colourBytes);
    const colours = new Uint8Array(balls.positions.length);
    pores.volumeMm3.forEach((volume, pore) =>
      colours.set(palette[colouring === 'Size' ? sizeClassOf(volume, rule) : classes.classes[pore] + 1], 3 * pore),
    );
    return [{ ...balls, colours }, ...(surfaceMm ? [{ positions: surfaceMm, colours: colourBytes('#adb5bd') }] : [])];
  }, [balls, pores, surfaceMm, classes, styles, colouring, rule]);
  if (!balls)
    return (
      <Empty title="No positions">
        This table does not say where its pores are, so there is no 3D view. Sizes and types do not need them.
      </Empty>
    );
  const [small, medium] = rule.sizeBoundsUm;
  return (
    <PointCloud label="Pores in 3D" layers={layers} selected={selected} onPick={(pore) => select({ pore })}>
      {children}
      <SegmentedControl aria-label="Colour by" data={['Type', 'Size']} value={colouring} onChange={setColouring} />
      {colouring === 'Size' &&
        [`< ${small} µm`, `${small} to ${medium} µm`, `> ${medium} µm`].map((text, i) => (
          <span key={text} style={{ color: SIZE_COLOURS[i], fontSize: 12 }}>
            ● {text}
          </span>
        ))}
    </PointCloud>
  );
}
