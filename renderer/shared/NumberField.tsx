import { TextInput, type TextInputProps } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { typedNumber } from '../../native/wording';

type Props = Omit<TextInputProps, 'value' | 'onChange'> & {
  value: number | null;
  onChange: (value: number | null) => void;
};

/** Takes a decimal point or comma, typed or pasted. Mantine's own field drops a pasted comma, and reads 0,61 as 61. */
export function NumberField({ value, onChange, ...props }: Props): ReactElement {
  const [text, setText] = useState('');
  const parse = (typed: string): number | null => (Number.isFinite(typedNumber(typed)) ? typedNumber(typed) : null);
  const shown = parse(text) === value ? text : String(value ?? '');
  return (
    <TextInput
      inputMode="decimal"
      autoComplete="off"
      {...props}
      value={shown}
      error={value === null && /\d/.test(shown) ? 'Type a number, such as 0.55' : undefined}
      onChange={({ target }) => {
        setText(target.value);
        onChange(parse(target.value));
      }}
    />
  );
}
