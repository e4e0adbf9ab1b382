import { NativeSelect, SimpleGrid, Switch, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { plural } from '../../native/wording';
import { api, commands, type Outputs } from '../shared/api';
import { FormDialog } from '../shared/FormDialog';
import { NumberField } from '../shared/NumberField';
import { choices } from '../shared/pieces';
import { showProblems } from '../shared/Problems';

interface Props {
  micrographCount: number;
  onClose: () => void;
}

export function RecipeDialog(props: Props): ReactElement | undefined {
  const { data } = useQuery(api.recipes.list.queryOptions());
  return data && <RecipeForm {...props} {...data} />;
}

function RecipeForm({
  current,
  saved,
  presets,
  fields,
  micrographCount,
  onClose,
}: Props & Outputs['recipes']['list']): ReactElement {
  const starts = [
    ...saved.map(({ name, version, settings }) => ({ label: `${name} v${version}`, name, settings })),
    ...Object.entries(presets).map(([name, settings]) => ({ label: `Preset: ${name}`, name, settings })),
  ];
  const [start, setStart] = useState(`${current.name} v${current.version}`);
  const [name, setName] = useState(current.name);
  const [settings, setSettings] = useState(current.settings);
  const begin = (label: string): void => {
    const chosen = starts.find((other) => other.label === label) ?? current;
    setStart(label);
    setName(chosen.name);
    setSettings(chosen.settings);
  };
  return (
    <FormDialog
      title="Recipe"
      size={720}
      submitLabel={micrographCount > 0 ? `Save and analyse ${plural(micrographCount, 'micrograph')}` : 'Save'}
      canSubmit={name.trim() !== ''}
      onSubmit={async () => showProblems((await commands.recipes.use.mutate({ name, settings })).failures)}
      onClose={onClose}
      closesAtOnce
    >
      <SimpleGrid cols={2} verticalSpacing="sm">
        <NativeSelect
          label="Start from"
          data={starts.map(({ label }) => label)}
          value={start}
          onChange={({ target }) => begin(target.value)}
        />
        <TextInput
          label="Name (changed settings become its next version)"
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        {fields.map(({ name: key, title, description, options }) => {
          const value = settings[key];
          const change = (next: unknown): void => setSettings({ ...settings, [key]: next });
          const words = {
            label: title,
            description,
            inputWrapperOrder: ['label', 'input', 'description'] as ('label' | 'input' | 'description')[],
          };
          if (typeof value === 'boolean')
            return (
              <Switch
                key={key}
                mt="lg"
                label={title}
                description={description}
                checked={value}
                onChange={({ target }) => change(target.checked)}
              />
            );
          if (options)
            return (
              <NativeSelect
                key={key}
                {...words}
                data={choices(options)}
                value={value}
                onChange={({ target }) => change(target.value)}
              />
            );
          return <NumberField key={key} {...words} value={value as number | null} onChange={change} />;
        })}
      </SimpleGrid>
    </FormDialog>
  );
}
