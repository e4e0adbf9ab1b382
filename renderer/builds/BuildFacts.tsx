import { Button, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { attempt, commands } from '../shared/api';
import { PromptDialog } from '../shared/PromptDialog';
import { remove } from '../shared/removal';
import type { Build } from './types';

const FACTS = {
  name: 'Name',
  machine: 'Machine',
  alloy: 'Alloy',
  powderLot: 'Powder lot',
  gasFlow: 'Gas flow',
  date: 'Date',
  notes: 'Notes',
};

export function BuildFacts({ build }: { build: Build }): ReactElement {
  const [isAdding, setAdding] = useState(false);
  return (
    <div className="toolbar" style={{ alignItems: 'end', flexWrap: 'nowrap', paddingTop: 2 }}>
      {(Object.keys(FACTS) as (keyof typeof FACTS)[]).map((fact) => (
        <TextInput
          key={fact}
          className="fill"
          miw={fact === 'date' ? 128 : undefined}
          type={fact === 'date' ? 'date' : 'text'}
          label={FACTS[fact]}
          defaultValue={build[fact]}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
          onBlur={({ target: { value } }) =>
            value !== build[fact] &&
            attempt(() => commands.builds.editBuild.mutate({ id: build.id, facts: { [fact]: value } }))
          }
        />
      ))}
      <Button variant="default" onClick={() => setAdding(true)}>
        Add a part
      </Button>
      <Button variant="default" onClick={() => attempt(() => remove('builds', build.id, build.name))}>
        Remove the build
      </Button>
      {isAdding && (
        <PromptDialog
          title="Add a part"
          label="Name"
          submitLabel="Add"
          onSubmit={(name) => commands.builds.addPart.mutate({ buildId: build.id, name })}
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  );
}
