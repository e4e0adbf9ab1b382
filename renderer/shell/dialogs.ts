import { create } from 'zustand';

/** The dialogs that the status bar, a key and the native menu can all open. */
export const useDialog = create<{ open: 'help' | { backupsOf: string } | null }>(() => ({ open: null }));

export function showHelp(): void {
  useDialog.setState({ open: 'help' });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
