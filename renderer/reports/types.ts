import type { Inputs, Outputs } from '../shared/api';

export type Part = Outputs['reports']['parts'][number];
export type Source = Inputs['reports']['parts'];
export type Scope = Inputs['reports']['sign']['scope'];
