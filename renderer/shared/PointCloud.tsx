import { RangeSlider } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { IconFocusCentered } from '@tabler/icons-react';
import { Vector3 } from 'three';
import { useCallback, useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { figure } from '../../native/wording';
import { IconButton } from './pieces';
import { PointScene, type PointLayer } from './point-scene';

interface Props {
  label: string;
  /** Only the first can be picked. Keep the array's identity between renders. */
  layers: PointLayer[];
  selected?: number | null;
  onPick?: (index: number | null) => void;
  children?: ReactNode;
}

/** A 3D view with clipping by height. Dragging turns it, and the wheel zooms. */
export function PointCloud({ label, layers, selected = null, onPick, children }: Props): ReactElement {
  const { ref: frame, width, height } = useElementSize<HTMLDivElement>();
  const [scene, setScene] = useState<PointScene | null | 'unavailable'>(null);
  const [clip, setClip] = useState<[number, number]>([0, 100]);
  const ring = useRef<HTMLDivElement>(null);
  const extent = useRef<HTMLDivElement>(null);
  const pressedAt = useRef([0, 0]);
  const attach = useCallback((canvas: HTMLCanvasElement) => {
    try {
      const created = new PointScene(canvas);
      setScene(created);
      return () => created.dispose();
    } catch {
      setScene('unavailable');
      return undefined;
    }
  }, []);
  const ready = scene === 'unavailable' ? null : scene;
  useEffect(() => ready?.show(layers), [ready, layers]);
  useEffect(() => ready?.clip([clip[0] / 100, clip[1] / 100]), [ready, layers, clip]);
  useEffect(() => ready?.resize(width || 1, height || 1), [ready, width, height]);
  useEffect(() => {
    ready?.whenDrawn(() => {
      const seen = selected === null ? null : ready.locate(selected);
      const radius = (seen?.radius ?? 0) + 6;
      if (ring.current)
        Object.assign(
          ring.current.style,
          seen
            ? {
                display: 'block',
                left: `${seen.x - radius}px`,
                top: `${seen.y - radius}px`,
                width: `${2 * radius}px`,
                height: `${2 * radius}px`,
              }
            : { display: 'none' },
        );
      if (extent.current)
        extent.current.textContent = `${ready.bounds
          .getSize(new Vector3())
          .toArray()
          .map((side) => figure(side))
          .join(' × ')} mm, z up`;
    });
  }, [ready, selected]);

  return (
    <div ref={frame} className="stage fill">
      <canvas
        ref={attach}
        className="stage-layer"
        role="application"
        aria-label={label}
        tabIndex={0}
        onPointerDown={({ clientX, clientY }) => (pressedAt.current = [clientX, clientY])}
        onClick={({ clientX, clientY, nativeEvent }) =>
          Math.hypot(clientX - pressedAt.current[0], clientY - pressedAt.current[1]) < 4 &&
          ready &&
          onPick?.(ready.pick(nativeEvent.offsetX, nativeEvent.offsetY))
        }
      />
      <div
        ref={ring}
        style={{
          display: 'none',
          position: 'absolute',
          border: '2px solid #fff',
          borderRadius: '50%',
          pointerEvents: 'none',
        }}
      />
      <div className="row" style={{ position: 'absolute', top: 8, left: 8, gap: 6, alignItems: 'center' }}>
        <IconButton icon={IconFocusCentered} label="Show everything" onClick={() => ready?.frameAll()} />
        {children}
      </div>
      <div ref={extent} className="stage-note" style={{ left: 8, bottom: 8 }}>
        {scene === 'unavailable' && 'This computer has no 3D graphics (WebGL).'}
      </div>
      <div className="stage-note row" style={{ right: 8, bottom: 8, gap: 10, alignItems: 'center' }}>
        Height
        <RangeSlider
          w={130}
          size="sm"
          minRange={1}
          label={null}
          thumbFromLabel="Clip from below"
          thumbToLabel="Clip from above"
          value={clip}
          onChange={setClip}
        />
      </div>
    </div>
  );
}
