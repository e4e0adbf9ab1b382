import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // The command line and the workers run on plain Node 20 as well.
      target: 'node20',
      rolldownOptions: {
        input: {
          index: 'main/hosts/electron/index.ts',
          cli: 'main/hosts/cli/index.ts',
          worker: 'main/workers/index.ts',
        },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload script cannot be an ES module.
    build: { rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } } },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: {
      minify: true,
      target: 'es2023',
      chunkSizeWarningLimit: 3000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
