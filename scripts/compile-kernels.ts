// Embeds the WebAssembly in a module, so that the engine needs no file access to load it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const flags = ['--enable', 'simd', '--runtime', 'stub', '-O3', '--noAssert', '--use', 'abort=', '--memoryBase', '16'];
let binary: Uint8Array = new Uint8Array();
const { error } = await asc.main(['native/simd/assembly/index.ts', '-o', 'kernels.wasm', ...flags], {
  // A decorator on a function is no valid TypeScript, so the source keeps it in a comment that the linter can read.
  readFile: (name: string) =>
    existsSync(name) ? readFileSync(name, 'utf8').replaceAll('// @inline', '@inline') : null,
  stderr: process.stderr,
  writeFile: (_name: string, contents: string | Uint8Array) => {
    if (typeof contents !== 'string') binary = contents;
  },
});
if (error) throw error;

const names = WebAssembly.Module.exports(new WebAssembly.Module(Uint8Array.from(binary)))
  .filter(({ kind }) => kind === 'function')
  .map(({ name }) => `'${name}'`);
writeFileSync(
  'native/simd/compiled.ts',
  `export type KernelName = ${names.join(' | ')};\nexport const kernelsBase64 = '${Buffer.from(binary).toString('base64')}' as string;\n`,
);
