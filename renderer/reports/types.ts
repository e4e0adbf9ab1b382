import type { Inputs, Outputs } from '../shared/api';

export type Part = NonNullable<Outputs['reports']['part']>;
export type ListedPart = Outputs['reports']['parts'][number];
export type Source = Inputs['reports']['parts'];
