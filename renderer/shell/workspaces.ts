import {
  IconActivity,
  IconBrain,
  IconChecklist,
  IconCube,
  IconFileCertificate,
  IconStack2,
  IconMicroscope,
  IconTags,
  type Icon,
} from '@tabler/icons-react';
import type { ComponentType } from 'react';
import { MicrographsWorkspace } from '../micrographs/MicrographsWorkspace';
import { AuditWorkspace } from '../audit/AuditWorkspace';
import { ReportsWorkspace } from '../reports/ReportsWorkspace';
import { BuildsWorkspace } from '../builds/BuildsWorkspace';
import { CtWorkspace } from '../ct/CtWorkspace';
import { LabelWorkspace } from '../label/LabelWorkspace';
import { ModelsWorkspace } from '../models/ModelsWorkspace';
import { PredictionWorkspace } from '../prediction/PredictionWorkspace';
import type { WorkspaceName } from '../shared/selection';

export const WORKSPACES: { name: WorkspaceName; icon: Icon; Screen: ComponentType }[] = [
  { name: 'Builds', icon: IconStack2, Screen: BuildsWorkspace },
  { name: 'Micrographs', icon: IconMicroscope, Screen: MicrographsWorkspace },
  { name: 'Label', icon: IconTags, Screen: LabelWorkspace },
  { name: 'Models', icon: IconBrain, Screen: ModelsWorkspace },
  { name: 'CT', icon: IconCube, Screen: CtWorkspace },
  { name: 'Prediction', icon: IconActivity, Screen: PredictionWorkspace },
  { name: 'Audit', icon: IconChecklist, Screen: AuditWorkspace },
  { name: 'Reports', icon: IconFileCertificate, Screen: ReportsWorkspace },
];
