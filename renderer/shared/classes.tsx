import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { STARTER_KEYHOLE_LABEL, UNCLASSIFIED, type ClassStyle } from '../../native/learning/class-styles';
import { useAppState } from './api';

const NONE: ClassStyle[] = [];

export function useClasses(): ClassStyle[] {
  return useAppState()?.project?.classes ?? NONE;
}

/** `byStarter` gives the starter's keyhole class its honest name. */
export function styleOf(classes: ClassStyle[], name: string | null | undefined, byStarter = false): ClassStyle {
  const style =
    classes.find((other) => other.name === name) ??
    (name ? { ...UNCLASSIFIED, name, label: name, letter: name[0].toUpperCase(), colour: '#b0b0b0' } : UNCLASSIFIED);
  return byStarter && name === 'keyhole' ? { ...style, label: STARTER_KEYHOLE_LABEL } : style;
}

export function ClassMark({ style }: { style: ClassStyle }): ReactElement {
  return (
    <span className="class-mark" style={{ background: style.colour }} title={style.label}>
      {style.letter}
    </span>
  );
}

export function ClassName({ name, byStarter }: { name: string | null | undefined; byStarter?: boolean }): ReactElement {
  const style = styleOf(useClasses(), name, byStarter);
  return (
    <Group component="span" gap={6} wrap="nowrap" display="inline-flex" style={{ verticalAlign: 'middle' }}>
      <ClassMark style={style} />
      {style.label}
    </Group>
  );
}

/** The colour scale of a chart whose colour is the class's label. */
export function classScale(styles: ClassStyle[]): { domain: string[]; range: string[] } {
  return { domain: styles.map(({ label }) => label), range: styles.map(({ colour }) => colour) };
}
