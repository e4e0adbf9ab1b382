import { contextBridge, ipcRenderer, webUtils, type OpenDialogOptions, type SaveDialogOptions } from 'electron';

export type MenuAction = 'new' | 'open' | 'demo' | 'restore' | 'close' | 'help';

const desktop = {
  onMenu: (act: (action: MenuAction) => void): void =>
    void ipcRenderer.on('menu', (_, action: MenuAction) => act(action)),
  pickOpen: (options: OpenDialogOptions): Promise<string[]> =>
    ipcRenderer.invoke('pick-open', options) as Promise<string[]>,
  /** Empty where the user cancelled. */
  pickSave: (options: SaveDialogOptions): Promise<string> =>
    ipcRenderer.invoke('pick-save', options) as Promise<string>,
  pathOf: (file: File): string => webUtils.getPathForFile(file),
};

/** What the window has under Electron, and lacks in a browser. */
export type Desktop = typeof desktop;

contextBridge.exposeInMainWorld('desktop', desktop);
