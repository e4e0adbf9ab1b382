export * from './image';
export { distanceStatistics } from './distance';
export { nearestSlots } from './neighbours';
export { networkForward, networkGradient } from './network';
export { drawRows, growTree } from './tree';
export { voteTree } from './votes';
export * from './rows';
export { scanLines } from './delimited';
