import { createHash } from 'node:crypto';
import { UnderstudyError } from '../../errors/error.ts';
import { decodeText, encodeText } from '../../values/text.ts';
import type { ChecksumAlgorithm, FileInfo, Identity } from '../host.ts';
import { splitMode } from '../paths.ts';
import type { Reply } from './request.ts';

/** Reads the reply to `_u_identify`. */
export function parseIdentity({ output, messages }: Reply): Identity {
  const text = decodeText(output.bytes('stdout').subarray(Number(messages.get('chatter'))));
  const [umask = '', cwd = '', id = '', ...variables] = text.split('\0');
  const [, uid, user] = /uid=(\d+)(?:\((.*?)\))?/.exec(id) ?? [];
  const gid = Number(/gid=(\d+)/.exec(id)?.[1]);
  const groups = [...(id.split('groups=')[1] ?? '').matchAll(/(?:^|,)(\d+)/g)].map(([, group]) => Number(group));
  const pairs = variables.filter(Boolean).map((variable) => variable.split(/=(.*)/s, 2));
  return {
    uid: Number(uid),
    gid,
    groups: groups.length > 0 ? groups : [gid],
    user: user ?? String(uid),
    umask: Number.parseInt(umask, 8),
    cwd,
    environment: Object.fromEntries(pairs),
  };
}

/** Reads a line of stat, and the three fields of `_u_details`. */
export function parseFileInfo(
  path: string,
  line: string,
  [access = '', link = '', digest = '']: readonly string[],
  algorithm: ChecksumAlgorithm | undefined,
): FileInfo {
  const [numbers = '', owner, group] = line.split('/');
  const fields = numbers.split(' ');
  const decimal = (index: number): number => Number(fields[index]);
  const hexadecimal = (index: number): number => Number.parseInt(fields[index] ?? '', 16);
  const { type, mode } = splitMode(hexadecimal(1));
  return {
    path,
    size: decimal(0),
    type,
    mode,
    uid: decimal(2),
    gid: decimal(3),
    owner: nameOf(owner, fields[2]),
    group: nameOf(group, fields[3]),
    inode: decimal(4),
    device: decimal(5),
    links: decimal(6),
    blocks: decimal(7),
    blockSize: decimal(8),
    deviceType: deviceNumber(hexadecimal(9), hexadecimal(10)),
    atime: decimal(11),
    mtime: decimal(12),
    ctime: decimal(13),
    readable: access.includes('r'),
    writable: access.includes('w'),
    executable: access.includes('x'),
    linkTarget: link === '' ? undefined : link.slice(0, -1),
    checksum: algorithm && checksumOf(digest, algorithm),
  };
}

function nameOf(name: string | undefined, id: string | undefined): string | undefined {
  return name === 'UNKNOWN' || name === id ? undefined : name;
}

/** Linux's `makedev`, for the numbers that fit in 32 bits. */
function deviceNumber(major: number, minor: number): number {
  return (minor & 0xff) + major * 0x100 + (minor >> 8) * 0x100000;
}

/** The field holds a tool's digest, after a backslash if the name needed escapes; or, after `=`, the content of a small file. */
function checksumOf(field: string, algorithm: ChecksumAlgorithm): string | undefined {
  if (!field.startsWith('=')) return /^\\?([0-9a-f]+)/.exec(field)?.[1];
  return createHash(algorithm)
    .update(encodeText(field.slice(1)))
    .digest('hex');
}

/**
 * Reads the message "exit": whatever the shell said of the job, then its status. A status above 128 is a
 * signal only if the shell named one; of a job that exited it says "Done" or nothing.
 */
export function parseExit(message = ''): number {
  const status = Number(/(?:^| )(\d+)$/.exec(message)?.[1]);
  if (Number.isNaN(status))
    throw new UnderstudyError('failed', "The command's exit code is unknown: the process that waited for it was ended");
  if (status <= 128) return status;
  const reports = message.replace(/\d+$/, '').split(/\[\d+\] ?[+-]?/);
  const signalled = reports.some((report) => /\S/.test(report) && !/^\s*Done/.test(report));
  return signalled ? 128 - status : status;
}
