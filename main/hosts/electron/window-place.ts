import { screen, type BrowserWindow, type Rectangle } from 'electron';
import type { Preferences } from '../../features/app/preferences';

/** Where the window was last, unless that screen has gone. */
export function lastBounds({ values: { window } }: Preferences): Partial<Rectangle> {
  if (!window) return { width: 1440, height: 900 };
  const { x, y, width, height } = window;
  const { workArea: area } = screen.getDisplayMatching({ x, y, width, height });
  const isVisible = x < area.x + area.width && x + width > area.x && y >= area.y && y < area.y + area.height;
  return isVisible ? { x, y, width, height } : { width, height };
}

/** Closing waits until the place has been written, or the app would quit first. */
export function rememberPlace(window: BrowserWindow, preferences: Preferences): void {
  if (preferences.values.window?.isMaximised) window.maximize();
  window.once('close', (event) => {
    event.preventDefault();
    const place = { ...window.getNormalBounds(), isMaximised: window.isMaximized() };
    const close = (): void => window.close();
    preferences.update(() => ({ window: place })).then(close, close);
  });
}
