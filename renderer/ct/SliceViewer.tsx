import { Button, Slider } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { contains } from '../../native/imaging/runs';
import { api, attempt, commands, FIXED, STEADY } from '../shared/api';
import { styleOf, useClasses } from '../shared/classes';
import { drawScaleBar, outlinePath } from '../shared/outline';
import { pickFolder } from '../shared/pick';
import { select } from '../shared/selection';
import type { ScanData } from './types';

export function SliceViewer({
  scan,
  pores,
  classes,
  selected,
  children,
}: ScanData & { children: ReactNode }): ReactElement {
  const { width = 1, height = 1, slices = 1, path } = scan.stack ?? {};
  const voxelUm = scan.summary.voxelUm ?? 1;
  const styles = useClasses();
  const { ref: frame, width: frameWidth, height: frameHeight } = useElementSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  // The slice follows the selection until someone moves the slider.
  const [moved, setMoved] = useState<{ slice: number; under: number | null }>({ slice: slices >> 1, under: null });
  const slice =
    selected !== null && moved.under !== selected && pores.centresMm
      ? Math.floor((1000 * pores.centresMm[3 * selected + 2]) / voxelUm)
      : moved.slice;
  const { data: outlines } = useQuery({
    ...api.scans.outlines.queryOptions({ id: scan.id, slice }),
    ...FIXED,
    ...STEADY,
  });
  const [lostPath, setLostPath] = useState<string>();
  const zoom = Math.min(frameWidth / width, frameHeight / height);
  const box = {
    width: width * zoom,
    height: height * zoom,
    position: 'absolute',
    left: (frameWidth - width * zoom) / 2,
    top: (frameHeight - height * zoom) / 2,
  } as const;

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || zoom === 0) return;
    const scale = zoom * devicePixelRatio;
    Object.assign(context.canvas, { width: width * scale, height: height * scale });
    context.setTransform(scale, 0, 0, scale, 0, 0);
    for (const { pore, runs } of outlines ?? []) {
      const colour = pore === selected ? '#fff' : styleOf(styles, classes.names[classes.classes[pore]]).colour;
      Object.assign(context, {
        strokeStyle: colour,
        lineWidth: (pore === selected ? 3 : 1.5) / zoom,
        lineCap: 'square',
      });
      context.stroke(outlinePath(runs));
    }
    drawScaleBar(context, scale, voxelUm);
  }, [outlines, classes, styles, selected, zoom, width, height, voxelUm]);

  const pick = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): void => {
    const pore =
      outlines?.find(({ runs }) => contains(runs, Math.floor(offsetX / zoom), Math.floor(offsetY / zoom)))?.pore ??
      null;
    setMoved({ slice, under: pore });
    select({ pore });
  };
  const relink = async (): Promise<void> => {
    const found = await pickFolder('Where are the slices now?');
    if (found) await commands.scans.relink.mutate({ id: scan.id, path: found });
  };
  return (
    <div ref={frame} className="stage fill">
      <img
        key={path}
        src={`/slices/${scan.sha256}/${slice}`}
        alt={`Slice ${slice + 1}`}
        style={box}
        onError={() => setLostPath(path)}
      />
      <canvas ref={canvas} style={box} onClick={pick} />
      <div className="row" style={{ position: 'absolute', top: 8, left: 8, gap: 6 }}>
        {children}
        {lostPath === path && (
          <Button color="yellow" c="black" onClick={() => attempt(relink)}>
            The slices have moved. Find them
          </Button>
        )}
      </div>
      <div className="stage-note row" style={{ right: 8, bottom: 8, gap: 10, alignItems: 'center' }}>
        Slice {slice + 1} of {slices}
        {slices > 1 && (
          <Slider
            w={150}
            size="sm"
            thumbLabel="Slice"
            label={null}
            min={0}
            max={slices - 1}
            value={slice}
            onChange={(next) => setMoved({ slice: next, under: selected })}
          />
        )}
      </div>
    </div>
  );
}
