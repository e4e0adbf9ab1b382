import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';

// Electron's binary cannot be installed without internet access, so its wiring is tested against a stand-in.
const electron = vi.hoisted(() => {
  const windows = [];
  class BrowserWindow {
    webContents = { setWindowOpenHandler: vi.fn(), on: vi.fn() };
    loadURL = vi.fn();
    constructor(options) {
      windows.push(Object.assign(this, { options }));
    }
  }
  return {
    windows,
    BrowserWindow,
    app: { on: vi.fn(), whenReady: () => Promise.resolve() },
    protocol: { registerSchemesAsPrivileged: vi.fn(), handle: vi.fn() },
    ipcMain: { handle: vi.fn() },
    dialog: {},
  };
});
vi.mock('electron', () => electron);

test('the window is sandboxed, cannot navigate, and gets its commands over the custom scheme', async () => {
  vi.stubEnv('PORELENS_NODE', process.execPath);
  await import('./index');
  await vi.waitFor(() => expect(electron.windows[0].loadURL).toHaveBeenCalledWith('porelens://app/'));
  const [{ options, webContents }] = electron.windows;
  expect(options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(webContents.setWindowOpenHandler.mock.calls[0][0]()).toEqual({ action: 'deny' });
  const navigation = { preventDefault: vi.fn() };
  Object.fromEntries(webContents.on.mock.calls)['will-navigate'](navigation);
  expect(navigation.preventDefault).toHaveBeenCalled();
  const [scheme, handler] = electron.protocol.handle.mock.calls[0];
  expect(electron.protocol.registerSchemesAsPrivileged.mock.calls[0][0][0]).toMatchObject({
    scheme,
    privileges: { standard: true, supportFetchAPI: true },
  });
  expect((await handler(new Request('porelens://app/commands/app.state'))).status).toBe(200);
});

test('nothing that Electron’s process can load imports sharp', () => {
  const reachable = (entry) => {
    const files = new Set([entry]);
    for (const file of files)
      for (const [, name] of readFileSync(`out/main/${file}`, 'utf8').matchAll(
        /(?:from |import ?\(?)["']\.\/([\w.]+-[\w.-]+\.js)["']/g,
      ))
        files.add(name);
    return [...files].filter((file) => /["']sharp["']/.test(readFileSync(`out/main/${file}`, 'utf8')));
  };
  expect(reachable('index.js')).toEqual([]);
  expect(reachable('worker.js')).not.toEqual([]);
});
