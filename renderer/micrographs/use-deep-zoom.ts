import OpenSeadragon from 'openseadragon';
import { useEffect, useState, type RefObject } from 'react';
import { TILE_PX } from '../../native/imaging/tile-size';
import type { View } from './overlay-painter';

/** A tiled pan-and-zoom view of a stored image, in which one unit of the viewport is one pixel of the image. */
export function useDeepZoom(
  holder: RefObject<HTMLDivElement | null>,
  { sha256, width, height }: { sha256: string; width: number; height: number },
): OpenSeadragon.Viewer | null {
  const [viewer, setViewer] = useState<OpenSeadragon.Viewer | null>(null);
  useEffect(() => {
    if (!holder.current) return undefined;
    const maxLevel = Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / TILE_PX)));
    const created = OpenSeadragon({
      element: holder.current,
      drawer: 'canvas',
      showNavigationControl: false,
      animationTime: 0.25,
      maxZoomPixelRatio: 16,
      minZoomImageRatio: 0.7,
      zoomPerScroll: 1.35,
      imageLoaderLimit: 3,
      timeout: 120_000,
      gestureSettingsMouse: { clickToZoom: false },
    });
    created.canvas.setAttribute('role', 'application');
    created.canvas.setAttribute('aria-label', 'Micrograph');
    // Its letters rotate and flip the image, and ours are for labelling.
    created.addHandler(
      'canvas-key',
      (event) => (event.preventDefaultAction = /^[a-z]$/i.test(event.originalEvent.key)),
    );
    created.addHandler('open', () => setViewer(created));
    const getTileUrl = (level: number, column: number, row: number): string =>
      `/tiles/${sha256}/${maxLevel - level}/${column}/${row}`;
    created.open({ tileSource: { width, height, tileSize: TILE_PX, minLevel: 0, maxLevel, getTileUrl }, width });
    return () => created.destroy();
  }, [holder, sha256, width, height]);
  return viewer;
}

export function viewOf({ viewport }: OpenSeadragon.Viewer): View {
  const bounds = viewport.getBounds(true);
  const zoom = (viewport.getContainerSize().x * devicePixelRatio) / bounds.width;
  return { zoom, offsetX: -bounds.x * zoom, offsetY: -bounds.y * zoom };
}

/** Shows a place with room round it. */
export function moveTo(
  { viewport }: OpenSeadragon.Viewer,
  { xPx, yPx, spanPx }: { xPx: number; yPx: number; spanPx: number },
): void {
  const side = Math.max(160, 3 * spanPx);
  viewport.fitBounds(new OpenSeadragon.Rect(xPx - side / 2, yPx - side / 2, side, side));
}
