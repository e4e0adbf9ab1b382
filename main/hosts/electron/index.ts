import { join } from 'node:path';
import {
  app,
  BrowserWindow,
  dialog,
  ipcMain,
  protocol,
  session,
  type OpenDialogOptions,
  type SaveDialogOptions,
} from 'electron';
import { messageOf } from '../../../native/input-error';
import { Core } from '../../features/core';
import { createHandler } from '../../features/handler';
import { commandsOf } from '../../features/router';
import { PATHS, runtimeOn } from '../layout';
import { setMenu } from './menu';
import { lastBounds, rememberPlace } from './window-place';

const SCHEME = 'porelens';
const ORIGIN = `${SCHEME}://app`;

// The launcher passes on its own Node, and an installer ships one.
const nodePath =
  process.env.PORELENS_NODE ?? join(process.resourcesPath, process.platform === 'win32' ? 'node.exe' : 'node');
const core = new Core('electron', runtimeOn(nodePath));

async function openProjectIn(argv: string[]): Promise<void> {
  const dir = argv.find((argument) => argument.startsWith('--project='))?.slice('--project='.length);
  if (dir)
    await commandsOf(core)
      .projects.open({ dir, mode: 'open' })
      .catch((error: unknown) => dialog.showErrorBox('PoreLens', messageOf(error)));
}

async function start(): Promise<void> {
  // Chromium fetches a dictionary for each of these languages, even for a window that checks no spelling.
  session.defaultSession.setSpellCheckerLanguages([]);
  protocol.handle(SCHEME, createHandler(core, PATHS.renderer));
  const window = new BrowserWindow({
    ...lastBounds(core.preferences),
    minWidth: 1000,
    minHeight: 600,
    backgroundColor: '#1a1b1e',
    webPreferences: {
      preload: PATHS.preload,
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  // Only a reload may pass.
  window.webContents.on('will-navigate', (event) => {
    if (event.url !== `${ORIGIN}/`) event.preventDefault();
  });
  rememberPlace(window, core.preferences);
  setMenu(window);
  app.on('second-instance', (_, argv) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    void openProjectIn(argv);
  });
  ipcMain.handle(
    'pick-open',
    async (_, options: OpenDialogOptions) => (await dialog.showOpenDialog(window, options)).filePaths,
  );
  ipcMain.handle(
    'pick-save',
    async (_, options: SaveDialogOptions) => (await dialog.showSaveDialog(window, options)).filePath,
  );
  await openProjectIn(process.argv);
  await window.loadURL(`${ORIGIN}/`);
}

protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
]);
// The app needs no host, so none of Chromium's own services may find one.
app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
app.on('window-all-closed', () => app.quit());
app.on('will-quit', () => core.close());
// An await at the top level would hold back the ready event for ever.
if (app.requestSingleInstanceLock()) void app.whenReady().then(start);
else app.quit();
