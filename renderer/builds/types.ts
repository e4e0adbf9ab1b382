import type { Outputs } from '../shared/api';

export type Build = Outputs['builds']['list']['builds'][number];
export type Part = Outputs['builds']['list']['parts'][number];
