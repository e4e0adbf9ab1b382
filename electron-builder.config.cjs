module.exports = {
  beforePack: async () => {
    if (!(await import('./scripts/portable-node.cjs')).isNodePortable)
      throw new Error('The installer ships the Node that builds it. Build it with a Node from nodejs.org.');
  },
  appId: 'app.porelens',
  icon: 'resources/icon.png',
  files: ['out/**', 'package.json'],
  // Background work runs on plain Node, which cannot read Electron's archive.
  asar: false,
  extraResources: [{ from: process.execPath, to: process.platform === 'win32' ? 'node.exe' : 'node' }],
  // sharp and better-sqlite3 use Node-API, so their binaries suit both runtimes.
  npmRebuild: false,
  publish: null,
  win: { target: 'nsis' },
  mac: { target: 'dmg', category: 'public.app-category.productivity' },
  linux: { target: 'AppImage', category: 'Science' },
};
