import { contextBridge, ipcRenderer, webUtils, type OpenDialogOptions, type SaveDialogOptions } from 'electron';

const desktop = {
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
