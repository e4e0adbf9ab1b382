import { useLayoutEffect, useRef, type CSSProperties, type ReactElement } from 'react';
import type { DefectPicture } from '../../main/features/labels/tiles';
import { drawScaleBar, outlinePath } from './outline';

export type { DefectPicture };

interface Props {
  picture: Pick<DefectPicture, 'shape' | 'window' | 'grey' | 'umPerPx'>;
  /** The side of the canvas, in CSS pixels unless `style` stretches it. */
  size: number;
  colour?: string | null;
  isBinary?: boolean;
  hasScaleBar?: boolean;
  style?: CSSProperties;
}

/** A defect in grey with its surroundings and outline, or as its binary image. */
export function DefectImage({ picture, size, colour = '#ffd43b', isBinary, hasScaleBar, style }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.round(size * devicePixelRatio);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context) return;
    const {
      shape,
      grey,
      window: { left, top, side, step },
    } = picture;
    const zoom = pixels / (side * step);
    context.reset();
    context.fillRect(0, 0, pixels, pixels);
    if (grey && !isBinary) context.drawImage(greyCanvas(grey, side), 0, 0, pixels, pixels);
    context.setTransform(zoom, 0, 0, zoom, -left * zoom, -top * zoom);
    if (grey && !isBinary) {
      Object.assign(context, { strokeStyle: colour, lineWidth: (1.5 * devicePixelRatio) / zoom, lineCap: 'square' });
      if (colour) context.stroke(outlinePath(shape));
    } else {
      context.fillStyle = '#fff';
      for (let i = 0; i < shape.length; i += 3) context.rect(shape[i + 1], shape[i], shape[i + 2] - shape[i + 1], 1);
      context.fill();
    }
    if (hasScaleBar) drawScaleBar(context, zoom, picture.umPerPx);
  }, [picture, pixels, colour, isBinary, hasScaleBar]);
  return (
    <canvas
      ref={canvas}
      width={pixels}
      height={pixels}
      role="img"
      aria-label={isBinary ? 'The defect’s binary image' : 'The defect'}
      style={{ width: size, height: size, display: 'block', borderRadius: 3, ...style }}
    />
  );
}

function greyCanvas(grey: Uint8Array, side: number): OffscreenCanvas {
  const image = new ImageData(side, side);
  const colours = new Uint32Array(image.data.buffer);
  for (let i = 0; i < grey.length; i++) colours[i] = 0xff000000 | (grey[i] * 0x010101);
  const canvas = new OffscreenCanvas(side, side);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
