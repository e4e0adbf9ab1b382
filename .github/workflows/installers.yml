name: Installers

on:
  workflow_dispatch:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      # The installer ships this Node for its background work.
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - name: Download Electron
        run: node -e "require('electron')"
      - if: runner.os == 'Linux'
        run: xvfb-run npx playwright test --project electron
      - if: runner.os != 'Linux'
        run: npx playwright test --project electron
      - run: npm run installer
      - uses: actions/upload-artifact@v4
        with:
          name: porelens-${{ runner.os }}
          path: |
            dist/*.exe
            dist/*.dmg
            dist/*.AppImage
          if-no-files-found: error
