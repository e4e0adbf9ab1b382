import { IconMicroscope, type Icon } from '@tabler/icons-react';
import type { ComponentType } from 'react';
import { MicrographsWorkspace } from '../micrographs/MicrographsWorkspace';
import type { WorkspaceName } from '../shared/selection';

export const WORKSPACES: { name: WorkspaceName; icon: Icon; Screen: ComponentType }[] = [
  { name: 'Micrographs', icon: IconMicroscope, Screen: MicrographsWorkspace },
];
