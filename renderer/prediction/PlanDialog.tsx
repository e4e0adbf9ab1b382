import { Checkbox, Group, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { PAPER_GRID, plannedSpecs } from '../../native/voxels/trial-specs';
import { plural, typedNumber } from '../../native/wording';
import { commands } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { wordFor } from './types';

const AXES = { approaches: 'Voxels', featureSets: 'Features', balancings: 'Balancing', learners: 'Learners' };

export function PlanDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [chosen, setChosen] = useState(PAPER_GRID);
  const [sizes, setSizes] = useState(PAPER_GRID.sizesMm.join('  '));
  const plan = {
    ...chosen,
    sizesMm: [
      ...new Set(
        sizes
          .trim()
          .split(/,?[\s;]+/)
          .map(typedNumber),
      ),
    ],
  };
  const isValid = plan.sizesMm.every((size) => size > 0);
  return (
    <FormDialog
      title="Run the study"
      submitLabel={isValid ? `Run ${plural(plannedSpecs(plan).length, 'trial')}` : 'Run'}
      size={520}
      canSubmit={isValid}
      closesAtOnce
      onSubmit={() => commands.study.run.mutate(plan)}
      onClose={onClose}
    >
      <TextInput
        label="Voxel sizes (mm), with spaces between"
        value={sizes}
        onChange={({ target }) => setSizes(target.value)}
      />
      {(Object.keys(AXES) as (keyof typeof AXES)[]).map((axis) => (
        <Checkbox.Group
          key={axis}
          size="xs"
          label={AXES[axis]}
          value={chosen[axis]}
          onChange={(values) => setChosen({ ...chosen, [axis]: values })}
        >
          <Group mt={4}>
            {PAPER_GRID[axis].map((choice) => (
              <Checkbox key={choice} value={choice} label={wordFor(choice)} />
            ))}
          </Group>
        </Checkbox.Group>
      ))}
      <Checkbox
        label="Also the type of pore"
        checked={chosen.withTypes}
        onChange={({ target }) => setChosen({ ...chosen, withTypes: target.checked })}
      />
      <Text size="xs" c="dimmed">
        The default and its baseline always run. Trials that are done are not run again, so a cancelled study goes on
        from where it stopped.
      </Text>
    </FormDialog>
  );
}
