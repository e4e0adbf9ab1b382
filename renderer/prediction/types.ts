import type { Outputs } from '../shared/api';

export type Run = Outputs['sensors']['list'][number];
export type RunPart = Run['parts'][number];
export type Trial = Outputs['study']['view']['trials'][number];

const WORDS: Record<string, string> = {
  sensors: '3 sensor means',
  'sensors-and-settings': '3 means and 4 settings',
  rich: 'Default',
  'no-signal': 'Baseline: no signal',
  'rich-and-build': 'Default with the build',
  uniform: 'Uniform',
  'defect-centric': 'Defect-centric',
  undersampling: 'Undersampling',
  smote: 'SMOTE',
  knn: 'Neighbours',
  'bagged-trees': 'Bagged trees',
  network: 'Network',
  forest: 'Forest',
  presence: 'Presence',
  type: 'Type',
  'three-way': 'Three-way',
};

export function wordFor(choice: string): string {
  return WORDS[choice] ?? choice;
}
