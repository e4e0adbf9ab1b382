// Choosing files: the system's dialogs under Electron, and our own picker in a browser.
import { create } from 'zustand';
import type { Desktop } from '../../preload/index';

export const desktop = (window as { desktop?: Desktop }).desktop;

export interface PickRequest {
  title: string;
  kind: 'files' | 'file' | 'folder' | 'save';
  extensions?: string[];
  suggestedName?: string;
}

export const usePickRequest = create<{ open: (PickRequest & { finish(paths: string[]): void }) | null }>(() => ({
  open: null,
}));

/** Empty where the user cancelled. */
export async function pickPaths(request: PickRequest): Promise<string[]> {
  const { title, kind, extensions, suggestedName } = request;
  if (!desktop) {
    return new Promise((resolve) => {
      const finish = (paths: string[]): void => {
        usePickRequest.setState({ open: null });
        resolve(paths);
      };
      usePickRequest.setState({ open: { ...request, finish } });
    });
  }
  if (kind === 'save') return [await desktop.pickSave({ title, defaultPath: suggestedName })].filter(Boolean);
  return desktop.pickOpen({
    title,
    filters: extensions && [
      { name: extensions.join(', '), extensions },
      { name: 'All files', extensions: ['*'] },
    ],
    properties:
      kind === 'folder'
        ? ['openDirectory', 'createDirectory']
        : kind === 'files'
          ? ['openFile', 'multiSelections']
          : ['openFile'],
  });
}

export async function pickFile(title: string, extensions: string[]): Promise<string | undefined> {
  return (await pickPaths({ title, kind: 'file', extensions })).at(0);
}

export async function pickFolder(title: string): Promise<string | undefined> {
  return (await pickPaths({ title, kind: 'folder' })).at(0);
}

export async function pickSavePath(title: string, suggestedName: string): Promise<string | undefined> {
  return (await pickPaths({ title, kind: 'save', suggestedName })).at(0);
}

export const TABLE_EXTENSIONS = ['csv', 'tsv', 'txt', 'xlsx'];

/** The paths of dropped files and folders. A browser hides them, so there the files are first copied to the core. */
export async function droppedPaths(dropped: DataTransfer): Promise<string[]> {
  if (desktop) return [...dropped.files].map(desktop.pathOf);
  const batch = crypto.randomUUID().replaceAll('-', '');
  const paths = new Set<string>();
  const upload = async (name: string, body: File): Promise<void> => {
    const response = await fetch(`/uploads/${batch}?name=${encodeURIComponent(name)}`, { method: 'PUT', body });
    if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
    paths.add(await response.text());
  };
  const walk = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.isFile)
      return upload(
        entry.fullPath.slice(1),
        await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      );
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const readSome = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await readSome(); some.length > 0; some = await readSome())
      for (const child of some) await walk(child);
  };
  // The items are gone after the first await, so all are taken hold of now.
  const items = [...dropped.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  for (const { entry, file } of items) await (entry?.isDirectory ? walk(entry) : file && upload(file.name, file));
  return [...paths];
}
