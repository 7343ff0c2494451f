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
