import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { _electron, chromium, type ElectronApplication, type Page } from '@playwright/test';
import { findChromium } from '../scripts/chromium.js';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--enable-unsafe-swiftshader',
];
const VIEWPORT = { width: 1280, height: 720 };

export const hasElectron =
  existsSync('node_modules/electron/path.txt') && (process.platform !== 'linux' || Boolean(process.env.DISPLAY));

/** The running app, on either host. */
export class App {
  page!: Page;
  /** Errors in the console, and requests to anywhere but the app. */
  readonly faults: string[] = [];
  private electron?: ElectronApplication;
  private shutDown = async () => {};

  constructor(
    private readonly host: string,
    private readonly configDir: string,
  ) {}

  async start(projectDir?: string) {
    const env = {
      ...(process.env as Record<string, string>),
      PORELENS_CONFIG_DIR: this.configDir,
      PORELENS_NODE: process.execPath,
      USER: 'lab',
      USERNAME: 'lab',
    };
    if (this.host === 'electron') {
      const electron = (this.electron = await _electron.launch({
        args: ['.', ...(projectDir ? [`--project=${projectDir}`] : [])],
        env,
      }));
      this.shutDown = () => electron.close();
      this.watch(await electron.firstWindow());
      return;
    }
    const server = spawn(
      process.execPath,
      ['out/main/cli.js', ...(projectDir ? [projectDir] : []), '--browser', '--no-open'],
      { env, stdio: ['ignore', 'pipe', 'inherit'] },
    );
    const exited = once(server, 'exit');
    const [greeting] = await Promise.race([once(server.stdout, 'data'), exited]);
    const browser = await chromium.launch({ executablePath: await findChromium(), args: QUIET });
    this.shutDown = async () => {
      await browser.close();
      server.kill();
      await exited;
    };
    this.watch(await (await browser.newContext({ viewport: VIEWPORT })).newPage());
    await this.page.goto(/http\S+/.exec(String(greeting))![0]);
  }

  async stop() {
    await this.shutDown();
    this.shutDown = async () => {};
  }

  async restart() {
    await this.stop();
    await this.start();
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async goTo(workspace: string) {
    await this.page.getByRole('navigation').getByRole('button', { name: workspace, exact: true }).click();
  }

  /** Does something that opens a file dialog, and answers the dialog. */
  async choose(path: string, kind: 'file' | 'folder' | 'save', open: () => Promise<void>) {
    if (this.electron) {
      await this.electron.evaluate(({ dialog }, answer) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [answer] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: answer });
      }, path);
      return open();
    }
    await open();
    const picker = this.page.getByRole('dialog').filter({ has: this.page.getByRole('grid', { name: 'Files' }) });
    await picker.getByLabel('Folder', { exact: true }).fill(kind === 'folder' ? path : dirname(path));
    if (kind === 'save') await picker.getByLabel('Name').fill(basename(path));
    if (kind === 'file') await picker.getByText(basename(path), { exact: true }).click();
    await picker.getByRole('button', { name: /^(Choose|Save|Replace)$/ }).click();
  }

  private watch(page: Page) {
    this.page = page;
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => this.faults.push(error.stack ?? error.message));
    page.on(
      'console',
      (message) =>
        message.type() === 'error' && !/status of 400/.test(message.text()) && this.faults.push(message.text()),
    );
    page.on(
      'request',
      (request) =>
        /^(http:\/\/127\.0\.0\.1:|porelens:|data:|blob:)/.test(request.url()) ||
        this.faults.push(`Requested ${request.url()}`),
    );
  }
}
