const { basename } = require('node:path');

module.exports = {
  appId: 'app.porelens',
  icon: 'resources/icon.png',
  files: ['out/**', 'package.json'],
  // Background work runs on plain Node, which cannot read Electron's archive.
  asar: false,
  extraResources: [{ from: process.execPath, to: basename(process.execPath) }],
  // sharp and better-sqlite3 use Node-API, so their binaries suit both runtimes.
  npmRebuild: false,
  publish: null,
  win: { target: 'nsis' },
  mac: { target: 'dmg', category: 'public.app-category.productivity' },
  linux: { target: 'AppImage', category: 'Science' },
};
