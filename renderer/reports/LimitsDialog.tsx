import { Button, CloseButton, Group, SimpleGrid, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { criteriaSchema, type Criteria } from '../../native/quality/acceptance';
import { commands, type Outputs } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';

type Setting = Exclude<keyof Criteria, 'counts'>;
type Typed = Record<Setting, number | null> & { counts: { aboveUm: number | null; most: number | null }[] };

export function LimitsDialog({
  settings,
  onClose,
}: {
  settings: Outputs['reports']['settings'];
  onClose: () => void;
}): ReactElement {
  const [name, setName] = useState(settings.name || 'Lab limits');
  const [typed, setTyped] = useState<Typed>(settings.criteria);
  const { counts } = typed;
  const setCounts = (next: Typed['counts']): void => setTyped({ ...typed, counts: next });
  const fields = (...names: Setting[]): ReactElement[] =>
    names.map((setting) => (
      <NumberField
        key={setting}
        label={criteriaSchema.shape[setting].meta()?.title}
        value={typed[setting]}
        onChange={(value) => setTyped({ ...typed, [setting]: value })}
      />
    ));
  const { data: criteria } = criteriaSchema.safeParse(typed);
  return (
    <FormDialog
      title="Limits"
      submitLabel="Save as a new version"
      size={620}
      canSubmit={Boolean(criteria && name.trim())}
      onSubmit={() => commands.reports.setCriteria.mutate({ name, criteria: criteria ?? {} })}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="Such as the customer’s specification. Leave a limit empty where there is none."
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <SimpleGrid cols={3}>{fields('porosityPercent', 'largestUm', 'largestLackOfFusionUm')}</SimpleGrid>
      {counts.map((limit, i) => (
        <Group key={i} align="end" gap="xs">
          <NumberField
            label="Defects above (µm)"
            value={limit.aboveUm}
            onChange={(aboveUm) => setCounts(counts.with(i, { ...limit, aboveUm }))}
          />
          <NumberField
            label="At most, in all that was examined"
            value={limit.most}
            onChange={(most) => setCounts(counts.with(i, { ...limit, most }))}
          />
          <CloseButton aria-label="Remove this count" onClick={() => setCounts(counts.toSpliced(i, 1))} />
        </Group>
      ))}
      <Button variant="default" w="fit-content" onClick={() => setCounts([...counts, { aboveUm: null, most: null }])}>
        Limit a count by size
      </Button>
      <SimpleGrid cols={2}>{fields('referenceMm2', 'referenceMm3', 'fieldMm2', 'hardnessHv')}</SimpleGrid>
    </FormDialog>
  );
}
