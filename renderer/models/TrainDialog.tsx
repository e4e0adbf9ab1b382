import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { plural } from '../../native/wording';
import { commands, type Inputs, type Outputs } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import { choices } from '../shared/pieces';

type Request = Inputs['models']['train'];

export const VALIDATIONS = choices({
  5: 'Five folds by specimen or micrograph',
  'hold-out': 'The paper’s 70/30 split',
});
export const parseFolds = (value: string): Request['folds'] => (value === 'hold-out' ? value : Number(value));

const INPUTS = choices({
  shape: 'Shape measures (best)',
  'five-features': 'The paper’s five features',
  'pixels-pca': 'The paper’s pixels → PCA',
});
const LEARNERS = choices({
  '': 'The usual one for these inputs',
  committee: 'Forest and networks',
  forest: 'Random forest',
  'bagged-trees': 'Bagged trees',
  knn: 'Nearest neighbours',
  network: 'Network',
});

interface Props {
  tables: Outputs['models']['list']['tables'];
  suggestedName: string;
  onTrained: (modelId: number) => void;
  onClose: () => void;
}

export function TrainDialog({ tables, suggestedName, onTrained, onClose }: Props): ReactElement {
  const [request, setRequest] = useState<Request>({
    name: suggestedName,
    inputs: 'shape',
    folds: 5,
    seed: 1,
    tableId: null,
  });
  const set = (patch: Partial<Request>): void => setRequest({ ...request, ...patch });
  const sources = [
    { value: '', label: 'The project’s labels' },
    ...tables.map(({ id, name, count }) => ({ value: String(id), label: `${name} (${plural(count, 'row')})` })),
  ];
  return (
    <FormDialog
      title="Train a model"
      submitLabel="Train"
      size={580}
      canSubmit={request.name.trim() !== ''}
      closesAtOnce
      onSubmit={() => commands.models.train.mutate(request).then(onTrained)}
      onClose={onClose}
    >
      <SimpleGrid cols={2} verticalSpacing="sm">
        <TextInput
          label="Name"
          data-autofocus
          value={request.name}
          onChange={({ target }) => set({ name: target.value })}
        />
        <NativeSelect
          label="Learn from"
          data={sources}
          onChange={({ target }) => set({ tableId: Number(target.value) || null })}
        />
        <NativeSelect
          label="Inputs"
          data={INPUTS}
          onChange={({ target }) => set({ inputs: target.value as Request['inputs'] })}
        />
        <NativeSelect
          label="Learner"
          data={LEARNERS}
          onChange={({ target }) => set({ learner: (target.value || undefined) as Request['learner'] })}
        />
        <NativeSelect
          label="Validation"
          data={VALIDATIONS}
          onChange={({ target }) => set({ folds: parseFolds(target.value) })}
        />
        <NumberField
          label="Seed"
          value={request.seed}
          onChange={(seed) => set({ seed: Math.abs(Math.round(seed ?? 0)) })}
        />
      </SimpleGrid>
    </FormDialog>
  );
}
