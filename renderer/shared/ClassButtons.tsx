import { Button, Group, Tooltip } from '@mantine/core';
import type { ReactElement } from 'react';
import { ClassMark, useClasses } from './classes';
import { useKeys } from './keys';

interface Props {
  /** Null takes the label off. */
  onLabel: (name: string | null) => void;
  current?: string | null;
  isCompact?: boolean;
  disabled?: boolean;
  /** Whether Delete takes a label off. */
  canClear?: boolean;
}

/** One button and one key for each class. */
export function ClassButtons({ onLabel, current, isCompact, disabled, canClear = true }: Props): ReactElement {
  const classes = useClasses();
  const clear = canClear ? () => onLabel(null) : undefined;
  useKeys(
    disabled
      ? {}
      : {
          ...Object.fromEntries(classes.map(({ letter, name }) => [letter.toLowerCase(), () => onLabel(name)])),
          delete: clear,
          backspace: clear,
        },
  );
  return (
    <Group gap={isCompact ? 3 : 6} role="group" aria-label="Classes">
      {classes.map((style) => (
        <Tooltip key={style.name} label={`${style.label}. ${style.guide}`} openDelay={700}>
          <Button
            variant={style.name === current ? 'filled' : 'default'}
            size={isCompact ? 'compact-sm' : 'sm'}
            px={isCompact ? 6 : 10}
            aria-label={style.label}
            aria-pressed={style.name === current}
            disabled={disabled}
            leftSection={isCompact ? undefined : <ClassMark style={style} />}
            // A click must not take the focus, or Enter would repeat it.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => onLabel(style.name)}
          >
            {isCompact ? <ClassMark style={style} /> : style.label}
          </Button>
        </Tooltip>
      ))}
    </Group>
  );
}
