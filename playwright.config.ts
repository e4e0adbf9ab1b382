import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 1,
  reporter: 'list',
  // The same specs run on each host. Electron's are skipped where its binary or a display is missing.
  projects: [{ name: 'browser' }, { name: 'electron' }],
});
