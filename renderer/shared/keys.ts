import { useWindowEvent } from '@mantine/hooks';

type Actions = Partial<Record<string, () => void>>;

/**
 * Single keys, named as `k`, `arrowleft`, `mod+z` or `mod+shift+z`. They do nothing while a field or a dialog has
 * the keyboard.
 */
export function useKeys(actions: Actions): void {
  useWindowEvent('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || event.altKey || target.matches('textarea, input:not([type=checkbox], [type=radio])'))
      return;
    if (document.querySelector('[role=dialog], [role=menu]')) return;
    // Arrows and Enter belong to the control that has the focus. Letters never do.
    if (
      /^(Arrow|Enter$| $)/.test(event.key) &&
      target.matches(
        event.key.startsWith('Arrow') ? 'select, input, [role=slider], [role=tab]' : 'button, a, select, input',
      )
    )
      return;
    const isCommand = event.ctrlKey || event.metaKey;
    const action =
      actions[`${isCommand ? 'mod+' : ''}${isCommand && event.shiftKey ? 'shift+' : ''}${event.key.toLowerCase()}`];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
