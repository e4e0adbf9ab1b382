// Writing labels, with undo and redo. Writes go one after another, so they are stored in the order of the keys.
import { create } from 'zustand';
import { attempt, commands, type Inputs } from './api';
import { useKeys } from './keys';

interface Step {
  ids: number[];
  /** For the screen that made the step, to show it again. */
  note: unknown;
}

export const useUndo = create<{ done: Step[]; undone: Step[]; saving: number }>(() => ({
  done: [],
  undone: [],
  saving: 0,
}));
let lastWrite: Promise<unknown> = Promise.resolve();

function inTurn<Result>(write: () => Promise<Result>): Promise<Result> {
  useUndo.setState(({ saving }) => ({ saving: saving + 1 }));
  const result = lastWrite.then(write, write).finally(() => useUndo.setState(({ saving }) => ({ saving: saving - 1 })));
  lastWrite = result;
  return result;
}

/** Runs a command that stores labels and returns their ids, as one step to undo. */
export function undoable(write: () => Promise<number[]>, note?: unknown): Promise<void> {
  return inTurn(async () => {
    const ids = await write();
    useUndo.setState(({ done }) => ({ done: [...done, { ids, note }], undone: [] }));
  });
}

export function labelDefects(
  defects: Inputs['labels']['set']['defects'],
  name: string | null,
  queue: string,
  note?: unknown,
): Promise<void> {
  return undoable(() => commands.labels.set.mutate({ defects, class: name, queue }), note);
}

function move(from: 'done' | 'undone', to: 'done' | 'undone'): Promise<Step | undefined> {
  return inTurn(async () => {
    const step = useUndo.getState()[from].at(-1);
    if (!step) return undefined;
    await commands.labels.setUndone.mutate({ ids: step.ids, undone: to === 'undone' });
    useUndo.setState((state) => ({ [from]: state[from].slice(0, -1), [to]: [...state[to], step] }));
    return step;
  });
}

export function forgetUndo(): void {
  useUndo.setState({ done: [], undone: [] });
}

/** Binds Ctrl+Z and Ctrl+Y, and returns the same actions for buttons. */
export function useUndoKeys(onMoved?: (note: unknown, isUndone: boolean) => void): {
  undo: () => void;
  redo: () => void;
} {
  const undo = (): void => attempt(() => move('done', 'undone').then((step) => step && onMoved?.(step.note, true)));
  const redo = (): void => attempt(() => move('undone', 'done').then((step) => step && onMoved?.(step.note, false)));
  useKeys({ 'mod+z': undo, 'mod+y': redo, 'mod+shift+z': redo });
  return { undo, redo };
}
