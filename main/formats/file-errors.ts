import { InputError, messageOf } from '../../native/input-error';

const NO_ACCESS = 'is read-only, or you have no permission for it';
const FULL = 'The disk is full. Free some space and try again. Nothing that was saved is lost.';
const BY_PATH: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not inside a folder',
  EISDIR: 'is a folder, not a file',
  EEXIST: 'already exists',
  EACCES: NO_ACCESS,
  // Windows says this of a file that Excel has open, too.
  EPERM: `${NO_ACCESS}, or it is open in another program`,
  EROFS: NO_ACCESS,
  EBUSY: 'is open in another program',
};
const BY_CODE: Record<string, string> = {
  ENOSPC: FULL,
  SQLITE_FULL: FULL,
  SQLITE_IOERR:
    'The project could not be written. Check that its disk is connected and not full. Nothing that was saved is lost.',
  SQLITE_READONLY: `The project’s folder ${NO_ACCESS}. Copy the project to a folder that you can write to.`,
  SQLITE_CANTOPEN: `The project’s folder ${NO_ACCESS}. Copy the project to a folder that you can write to.`,
  SQLITE_CORRUPT: 'The project’s database is damaged. Restore one of its backups.',
  SQLITE_NOTADB: 'The project’s database is damaged. Restore one of its backups.',
};

/** Any error as a sentence for the user, in plain words where it comes from the disk. */
export function explain(error: unknown): string {
  if (error instanceof InputError || !(error instanceof Error)) return messageOf(error);
  const {
    code: given,
    syscall,
    path: source,
    dest,
  } = error as NodeJS.ErrnoException & { code?: unknown; dest?: string };
  const path = syscall === 'rename' ? dest : source;
  const code = typeof given === 'string' ? given : '';
  if (Object.hasOwn(BY_PATH, code)) return `${path ? `“${path}”` : 'The file'} ${BY_PATH[code]}.`;
  return BY_CODE[code.split('_', 2).join('_')] ?? error.message;
}
