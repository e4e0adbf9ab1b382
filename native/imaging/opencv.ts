import type * as OpenCvModule from '@techstark/opencv-js';

export type OpenCv = typeof OpenCvModule;

let loading: Promise<{ cv: OpenCv }> | undefined;

/** OpenCV's module has a `then` that never settles, so it only ever travels inside a wrapper. */
export function loadOpenCv(): Promise<{ cv: OpenCv }> {
  loading ??= new Promise((resolve) => {
    // `require` spares Node a scan of the 10 MB file for named exports.
    const cv = process.getBuiltinModule('node:module').createRequire(import.meta.url)('@techstark/opencv-js') as OpenCv;
    Object.assign(cv, { onRuntimeInitialized: () => resolve({ cv }) });
  });
  return loading;
}
