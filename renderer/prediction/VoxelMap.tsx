import { Group, SegmentedControl, Slider } from '@mantine/core';
import { useMemo, useState, type ReactElement } from 'react';
import { colourBytes } from '../../native/colours';
import { quantile, range } from '../../native/statistics/summary';
import { figure } from '../../native/wording';
import { styleOf, useClasses } from '../shared/classes';
import { PointCloud } from '../shared/PointCloud';
import { FlatMap, rampColour, RampLegend } from './FlatMap';

export interface MapData {
  sizeMm: number;
  centresMm: Float32Array;
  probabilities: Float32Array;
  keyholeShares: Float32Array;
  flagAbove: number;
  /** By CT, where there is a scan. */
  pores?: Uint32Array | null;
}

const SOUND = { label: 'Not flagged', colour: '#495057' };
const AGAINST_CT = [
  SOUND,
  { label: 'False alarm', colour: '#f0e442' },
  { label: 'Miss', colour: '#ff5c5c' },
  { label: 'Hit', colour: '#20c997' },
];

/** Predicted voxels in 3D, or slab by slab. */
export function VoxelMap({ map, isReview }: { map: MapData; isReview?: boolean }): ReactElement {
  const { sizeMm, centresMm, probabilities, keyholeShares, flagAbove, pores } = map;
  const styles = useClasses();
  const [view, setView] = useState(isReview ? 'Layers' : '3D');
  const [chosenColouring, setColouring] = useState(isReview ? 'Against CT' : 'Probability');
  const [chosenSlab, setSlab] = useState<number | null>(null);
  const colourings = [
    'Probability',
    ...(keyholeShares.some((value) => value >= 0) ? ['Type'] : []),
    ...(pores ? ['Against CT'] : []),
  ];
  const colouring = colourings.includes(chosenColouring) ? chosenColouring : colourings[0];

  const painted = useMemo(() => {
    const top = Math.max(0.01, quantile(probabilities, 0.995));
    const keys =
      colouring === 'Against CT'
        ? AGAINST_CT
        : colouring === 'Type'
          ? [SOUND, styleOf(styles, 'lack_of_fusion'), styleOf(styles, 'keyhole')]
          : null;
    const keyOf = (voxel: number): number => {
      const flagged = Number(probabilities[voxel] > flagAbove);
      return colouring === 'Against CT'
        ? flagged + 2 * Math.min(1, pores?.[voxel] ?? 0)
        : flagged * (keyholeShares[voxel] > 0.5 ? 2 : 1);
    };
    const palette = keys?.map(({ colour }) => colourBytes(colour));
    const colours = new Uint8Array(centresMm.length);
    probabilities.forEach((probability, voxel) =>
      colours.set(palette?.[keyOf(voxel)] ?? rampColour(probability / top), 3 * voxel),
    );
    const sizes = probabilities.map((_, voxel) => sizeMm * (keyOf(voxel) > 0 ? 0.8 : 0.08));
    const axes = range(3).map((axis) => centresMm.filter((_, i) => i % 3 === axis).sort());
    return {
      top,
      keys,
      colours,
      layers: [{ positions: centresMm, sizes, colours }],
      low: axes.map((values) => values[0]),
      high: axes.map((values) => values[values.length - 1]),
    };
  }, [centresMm, probabilities, keyholeShares, flagAbove, pores, sizeMm, colouring, styles]);
  const { low, high } = painted;
  const slabs = Math.round((high[2] - low[2]) / sizeMm);
  const slab = Math.min(slabs, chosenSlab ?? slabs >> 1);
  const flat = useMemo(() => {
    const own = range(view === '3D' ? 0 : centresMm.length / 3).filter(
      (voxel) => Math.round((centresMm[3 * voxel + 2] - painted.low[2]) / sizeMm) === slab,
    );
    return {
      places: own.flatMap((voxel) => [centresMm[3 * voxel], centresMm[3 * voxel + 1]]),
      colours: Uint8Array.from(own.flatMap((voxel) => [...painted.colours.subarray(3 * voxel, 3 * voxel + 3)])),
    };
  }, [view, centresMm, painted, sizeMm, slab]);

  const controls = (
    <Group gap="xs">
      <SegmentedControl aria-label="View" data={['3D', 'Layers']} value={view} onChange={setView} />
      <SegmentedControl aria-label="Colour by" data={colourings} value={colouring} onChange={setColouring} />
      {painted.keys?.map(({ label, colour }) => (
        <span key={label} style={{ fontSize: 12 }}>
          <span style={{ color: colour }} aria-hidden>
            ●
          </span>{' '}
          {label}
        </span>
      )) ?? <RampLegend low={0} high={100 * painted.top} unit="%" />}
    </Group>
  );
  if (view === '3D')
    return (
      <PointCloud label="Predicted porosity in 3D" layers={painted.layers}>
        {controls}
      </PointCloud>
    );
  return (
    <FlatMap
      label="Predicted porosity in one layer of voxels"
      bounds={[low[0] - sizeMm, low[1] - sizeMm, high[0] + sizeMm, high[1] + sizeMm]}
      sideMm={0.94 * sizeMm}
      {...flat}
    >
      <div style={{ position: 'absolute', top: 8, left: 8 }}>{controls}</div>
      <div className="stage-note row" style={{ right: 8, bottom: 8, gap: 10, alignItems: 'center' }}>
        z = {figure(low[2] + slab * sizeMm)} mm
        <Slider
          w={170}
          size="sm"
          thumbLabel="Height"
          label={null}
          min={0}
          max={Math.max(1, slabs)}
          value={slab}
          onChange={setSlab}
        />
      </div>
    </FlatMap>
  );
}
