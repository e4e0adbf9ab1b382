// Usage: npm run bench [-- job ...]. Run it while nothing else does.
import { cpus } from 'node:os';
import { mosaicAgainstDecoding, reportOnFiftyParts, startUp } from './limits';
import { race, RACES } from './races';
import { replayLabels } from './replay-labels';

const JOBS: Record<string, () => Promise<string[]>> = {
  mosaic: mosaicAgainstDecoding,
  'start-up': startUp,
  report: reportOnFiftyParts,
  window: async () => (await import('./window')).timeWindow(1),
  'large-window': async () => (await import('./window')).timeWindow(10),
  growth: async () => (await import('./growth')).growth(),
  ...Object.fromEntries(Object.entries(RACES).map(([name, one]) => [name, () => race(one)])),
  'whole-build': async () => (await import('./sensors')).wholeBuild(),
  'whole-grid': async () => (await import('./sensors')).wholeGrid(),
  'largest-fit': async () => (await import('./sensors')).largestFit(),
  'watched-layer': async () => (await import('./sensors')).watchedLayer(),
  'label-replay': replayLabels,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(JOBS);
const unknown = chosen.find((name) => !(name in JOBS));
if (unknown) throw new Error(`There is no job “${unknown}”. The jobs are: ${Object.keys(JOBS).join(', ')}.`);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of chosen) console.log([name, ...(await JOBS[name]())].join('\n  '));
