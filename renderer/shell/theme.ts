import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const SMALL = [
  'Button',
  'TextInput',
  'NativeSelect',
  'MultiSelect',
  'Textarea',
  'SegmentedControl',
  'Checkbox',
  'Switch',
  'Radio',
];

export const theme = createTheme({
  primaryShade: 8,
  defaultRadius: 'sm',
  respectReducedMotion: true,
  components: {
    ...Object.fromEntries(SMALL.map((name) => [name, { defaultProps: { size: 'xs' } }])),
    Text: { defaultProps: { size: 'sm' } },
    Anchor: { defaultProps: { size: 'sm' } },
    Notification: { styles: { description: { color: 'var(--mantine-color-text)', overflowWrap: 'anywhere' } } },
    Alert: { defaultProps: { p: 'xs' } },
    Table: { defaultProps: { fz: 'xs', verticalSpacing: 4, horizontalSpacing: 6 } },
    Tooltip: {
      defaultProps: { openDelay: 350, multiline: true, maw: 320, events: { hover: true, focus: true, touch: false } },
    },
    Modal: {
      defaultProps: {
        transitionProps: { duration: 0 },
        closeButtonProps: { 'aria-label': 'Close' },
        styles: { title: { fontWeight: 600 } },
      },
    },
  },
});

/** Mantine's own dimmed text and links fall short of WCAG's contrast. */
export const contrastVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#585f66',
    '--mantine-color-anchor': '#1864ab',
    '--mantine-color-error': '#c92a2a',
  },
  dark: {
    '--mantine-color-dimmed': '#aeb1b5',
    '--mantine-color-anchor': '#74c0fc',
    '--mantine-color-error': '#ff8787',
  },
});
