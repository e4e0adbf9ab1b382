import { Menu, type BrowserWindow, type MenuItemConstructorOptions } from 'electron';
import type { MenuAction } from '../../../preload/index';

export function setMenu(window: BrowserWindow): void {
  const item = (label: string, action: MenuAction, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => window.webContents.send('menu', action),
  });
  const isMac = process.platform === 'darwin';
  const template: MenuItemConstructorOptions[] = [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('New project…', 'new', 'CmdOrCtrl+N'),
        item('Open a project…', 'open', 'CmdOrCtrl+O'),
        item('Demonstration project…', 'demo'),
        item('Restore a backup…', 'restore'),
        item('Close the project', 'close'),
        { type: 'separator' },
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    // On macOS, text fields cannot copy and paste without it.
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
    },
    { role: 'help', submenu: [item('Shortcuts and measures', 'help', 'F1')] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
