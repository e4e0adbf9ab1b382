import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { Preferences } from '../../features/app/preferences';
import { scratchDir } from '../../testing';
import { lastBounds } from './window-place';

// Electron's binary cannot be installed without internet access, so its wiring is tested against a stand-in.
const electron = vi.hoisted(() => {
  const windows = [];
  class BrowserWindow {
    webContents = { setWindowOpenHandler: vi.fn(), on: vi.fn(), send: vi.fn() };
    loadURL = vi.fn();
    once = vi.fn();
    close = vi.fn();
    isMaximized = () => false;
    getNormalBounds = () => ({ x: 10, y: 20, width: 1200, height: 700 });
    constructor(options) {
      windows.push(Object.assign(this, { options }));
    }
  }
  return {
    windows,
    BrowserWindow,
    app: {
      on: vi.fn(),
      whenReady: () => Promise.resolve(),
      requestSingleInstanceLock: () => true,
      commandLine: { appendSwitch: vi.fn() },
    },
    session: { defaultSession: { setSpellCheckerLanguages: vi.fn() } },
    Menu: { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() },
    screen: { getDisplayMatching: vi.fn() },
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    ipcMain: { handle: vi.fn() },
    dialog: {},
  };
});
vi.mock('electron', () => electron);

test('the window is sandboxed, cannot navigate, and gets its commands over the custom scheme', async () => {
  vi.stubEnv('PORELENS_NODE', process.execPath);
  vi.stubEnv('PORELENS_CONFIG_DIR', scratchDir());
  await import('./index');
  await vi.waitFor(() => expect(electron.windows[0].loadURL).toHaveBeenCalledWith('porelens://app/'));
  const [{ options, webContents }] = electron.windows;
  expect(options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
  const navigation = { url: 'https://example.org/', preventDefault: vi.fn() };
  Object.fromEntries(webContents.on.mock.calls)['will-navigate'](navigation);
  expect(navigation.preventDefault).toHaveBeenCalled();
  expect(electron.session.defaultSession.setSpellCheckerLanguages).toHaveBeenCalledWith([]);
  expect(electron.app.commandLine.appendSwitch).toHaveBeenCalledWith('host-resolver-rules', 'MAP * ~NOTFOUND');
  const [scheme, handler] = electron.protocol.handle.mock.calls[0];
  expect(electron.protocol.registerSchemesAsPrivileged.mock.calls[0][0][0]).toMatchObject({
    scheme,
    privileges: { standard: true, supportFetchAPI: true },
  });
  expect((await handler(new Request('porelens://app/commands/app.state'))).status).toBe(200);

  const [[menu]] = electron.Menu.setApplicationMenu.mock.calls;
  menu.find(({ label }) => label === '&File').submenu[1].click();
  expect(webContents.send).toHaveBeenCalledWith('menu', 'open');

  const [window] = electron.windows;
  window.once.mock.calls[0][1]({ preventDefault: vi.fn() });
  await vi.waitFor(() => expect(window.close).toHaveBeenCalled(), 20_000);
  const boundsWith = (x) => (
    electron.screen.getDisplayMatching.mockReturnValue({ workArea: { x, y: 0, width: 1920, height: 1080 } }),
    lastBounds(new Preferences())
  );
  expect(boundsWith(0)).toEqual(window.getNormalBounds());
  expect(boundsWith(1920)).toEqual({ width: 1200, height: 700 });
});

test('nothing that Electron’s process can load imports an image decoder', () => {
  const reachable = (entry) => {
    const files = new Set([entry]);
    for (const file of files)
      for (const [, name] of readFileSync(`out/main/${file}`, 'utf8').matchAll(
        /(?:from |import ?\(?)["']\.\/([\w.]+-[\w.-]+\.js)["']/g,
      ))
        files.add(name);
    return [...files].filter((file) =>
      /["'](sharp|@napi-rs\/image)["']/.test(readFileSync(`out/main/${file}`, 'utf8')),
    );
  };
  expect(reachable('index.js')).toEqual([]);
  expect(reachable('worker.js')).not.toEqual([]);
});
