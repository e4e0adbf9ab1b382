import { TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { FormDialog } from './FormDialog';

interface Props {
  title: string;
  label: string;
  submitLabel: string;
  description?: string;
  initial?: string;
  onSubmit: (text: string) => Promise<unknown>;
  onClose: () => void;
}

/** Asks for one line of text. */
export function PromptDialog({ label, description, initial = '', onSubmit, ...dialog }: Props): ReactElement {
  const [text, setText] = useState(initial);
  return (
    <FormDialog {...dialog} canSubmit={text.trim() !== ''} onSubmit={() => onSubmit(text)}>
      <TextInput
        label={label}
        description={description}
        data-autofocus
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </FormDialog>
  );
}
