import type { Progress } from '../formats/task-messages';

export type Report = (progress: Progress) => void;

/** Each task is loaded on first use, so that a process pays only for what it runs. */
const TASKS = {
  analyse: async () => (await import('./analyse')).analyse,
  hash: async () => (await import('../formats/stored-files')).hashFile,
  tile: async () => (await import('./tiles')).tile,
  thumbnail: async () => (await import('./tiles')).thumbnail,
  rebuildCrops: async () => (await import('./tiles')).rebuildCrops,
  exportTables: async () => (await import('./exports')).exportTables,
  exportOverlay: async () => (await import('./exports')).exportOverlay,
  classifySource: async () => (await import('./classify')).classifySource,
  train: async () => (await import('./train')).train,
  compareMethods: async () => (await import('./compare')).compareMethods,
  predictAnalyses: async () => (await import('./classify')).predictAnalyses,
  suggest: async () => (await import('./suggest')).suggest,
  explainDefect: async () => (await import('./suggest')).explainDefect,
  mapDefects: async () => (await import('./suggest')).mapDefects,
  importCrops: async () => (await import('./crop-sets')).importCrops,
  exportCrops: async () => (await import('./crop-sets')).exportCrops,
  importFeatureTable: async () => (await import('./crop-sets')).importFeatureTable,
  readTable: async () => (await import('./tables')).readSmallTable,
  previewPoreTable: async () => (await import('./scans')).previewPoreTable,
  readScan: async () => (await import('./scans')).readScan,
  stackSlice: async () => (await import('./stacks')).stackSlice,
  hashStack: async () => (await import('./stacks')).hashStack,
  classifyPores: async () => (await import('./scans')).classifyPores,
  simulateScans: async () => (await import('./simulate-scans')).simulateScans,
  previewLayers: async () => (await import('./layers')).previewLayers,
  importLayers: async () => (await import('./layers')).importLayers,
  layerView: async () => (await import('./layers')).layerView,
  voxeliseFolder: async () => (await import('./voxel-tables')).voxeliseFolder,
  exportVoxels: async () => (await import('./voxel-tables')).exportVoxels,
  alignScan: async () => (await import('./align')).alignScan,
  studyTrial: async () => (await import('./study')).studyTrial,
  featureHistograms: async () => (await import('./study')).featureHistograms,
  fitScreeningModel: async () => (await import('./study')).fitScreeningModel,
  screenBuild: async () => (await import('./study')).screenBuild,
  screenSlab: async () => (await import('./watch')).screenSlab,
  assess: async () => (await import('./assess')).assess,
  reportPictures: async () => (await import('./report-pictures')).reportPictures,
  readLogo: async () => (await import('./report-pictures')).readLogo,
  writeReport: async () => (await import('./write-report')).writeReport,
  simulateBuild: async () => (await import('./simulate-build')).simulateBuild,
  simulateMicrograph: async () => (await import('./simulate-micrograph')).simulateMicrograph,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[0];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;

export function loadTask(name: TaskName): Promise<(input: never, report: Report) => unknown> {
  return TASKS[name]();
}
