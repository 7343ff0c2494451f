/** The system errors that modules tell apart, with Linux's numbers and words. */
const ERRORS = {
  EPERM: [1, 'Operation not permitted'],
  ENOENT: [2, 'No such file or directory'],
  EIO: [5, 'Input/output error'],
  E2BIG: [7, 'Argument list too long'],
  ENOEXEC: [8, 'Exec format error'],
  EACCES: [13, 'Permission denied'],
  EBUSY: [16, 'Device or resource busy'],
  EEXIST: [17, 'File exists'],
  EXDEV: [18, 'Invalid cross-device link'],
  ENOTDIR: [20, 'Not a directory'],
  EISDIR: [21, 'Is a directory'],
  EINVAL: [22, 'Invalid argument'],
  ETXTBSY: [26, 'Text file busy'],
  ENOSPC: [28, 'No space left on device'],
  EROFS: [30, 'Read-only file system'],
  ENAMETOOLONG: [36, 'File name too long'],
  ENOTEMPTY: [39, 'Directory not empty'],
  ELOOP: [40, 'Too many levels of symbolic links'],
  ETIMEDOUT: [110, 'Connection timed out'],
  ECONNREFUSED: [111, 'Connection refused'],
  ENETUNREACH: [101, 'Network is unreachable'],
  EHOSTUNREACH: [113, 'No route to host'],
  EDQUOT: [122, 'Disk quota exceeded'],
} as const;

export type HostErrorCode = keyof typeof ERRORS;

/** The host refused an operation. The message is the one that Python's OSError would have. */
export class HostError extends Error {
  readonly errno: number;
  /** The cause alone, such as "Permission denied". */
  readonly reason: string;

  constructor(
    readonly code: HostErrorCode,
    readonly path: string,
    reason?: string,
  ) {
    const [errno, usual] = ERRORS[code];
    super(`[Errno ${errno}] ${reason ?? usual}: '${path}'`);
    this.errno = errno;
    this.reason = reason ?? usual;
  }
}

function isKnown(code: unknown): code is HostErrorCode {
  return typeof code === 'string' && Object.hasOwn(ERRORS, code);
}

/** Turns an error of Node's own into the `HostError` that it stands for, and leaves any other alone. */
export function fromSystemError(error: unknown, path: string): unknown {
  if (error instanceof HostError || !(error instanceof Error) || !('syscall' in error && 'code' in error)) return error;
  return isKnown(error.code) ? new HostError(error.code, path) : new HostError('EIO', path, error.message);
}

/** How dash, musl, BusyBox and uutils word some errors. */
const OTHER_WORDS: readonly (readonly [string, HostErrorCode])[] = [
  ['Directory nonexistent', 'ENOENT'],
  ['nonexistent directory', 'ENOENT'],
  ['No such file', 'ENOENT'],
  ['no such file', 'ENOENT'],
  ['Resource busy', 'EBUSY'],
  ['Already exists', 'EEXIST'],
  ['Filename too long', 'ENAMETOOLONG'],
  ['Symbolic link loop', 'ELOOP'],
  ['Quota exceeded', 'EDQUOT'],
  ['Host is unreachable', 'EHOSTUNREACH'],
];

const ALL_WORDS = [
  ...Object.keys(ERRORS).flatMap((code) => (isKnown(code) ? [[ERRORS[code][1], code] as const] : [])),
  ...OTHER_WORDS,
];

/** The error that a tool's complaint describes. Tools end the line with the cause, after any file name. */
export function fromComplaint(complaint: string, path: string): HostError {
  const lines = complaint.trim().split('\n').reverse();
  for (const line of lines) {
    // uutils gives the number, and words of its own.
    const errno = Number(/\(os error (\d+)\)/.exec(line)?.[1]);
    const known = ALL_WORDS.find(([words, code]) => ERRORS[code][0] === errno || line.trimEnd().endsWith(words));
    if (known) return new HostError(known[1], path);
  }
  return new HostError('EIO', path, lines[0] || undefined);
}

/** Whether the error says only that nothing is at the path. */
export function isAbsence(error: unknown): boolean {
  return error instanceof HostError && (error.code === 'ENOENT' || error.code === 'ENOTDIR');
}

/** Whether a file that could not be replaced by renaming may still be writable in place. */
export function allowsWritingInPlace(error: unknown): boolean {
  return error instanceof HostError && ['EPERM', 'EACCES', 'EBUSY', 'EXDEV', 'ETXTBSY', 'EROFS'].includes(error.code);
}

/** Resolves to undefined where the host refuses, for what can be done without. */
export async function unlessRefused<T>(operation: Promise<T>): Promise<T | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (error instanceof HostError) return undefined;
    throw error;
  }
}
