import { type DataObject, type FileInfo, Float } from '@understudy/core';

export const CHECKSUM_ALGORITHM = {
  type: 'string',
  enum: ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'],
  default: 'sha1',
  aliases: ['checksum', 'checksum_algo'],
  description: 'How to digest the content.',
} as const;

/** A file as both `stat` and `find` describe it. */
export function statData(info: FileInfo): DataObject {
  const { type, mode } = info;
  const has = (bit: number): boolean => (mode & bit) !== 0;
  return {
    path: info.path,
    mode: mode.toString(8).padStart(4, '0'),
    isdir: type === 'directory',
    ischr: type === 'character',
    isblk: type === 'block',
    isreg: type === 'file',
    isfifo: type === 'fifo',
    islnk: type === 'link',
    issock: type === 'socket',
    uid: info.uid,
    gid: info.gid,
    size: info.size,
    inode: Number.isSafeInteger(info.inode) ? info.inode : BigInt(info.inode),
    dev: info.device,
    nlink: info.links,
    atime: new Float(info.atime),
    mtime: new Float(info.mtime),
    ctime: new Float(info.ctime),
    wusr: has(0o200),
    rusr: has(0o400),
    xusr: has(0o100),
    wgrp: has(0o020),
    rgrp: has(0o040),
    xgrp: has(0o010),
    woth: has(0o002),
    roth: has(0o004),
    xoth: has(0o001),
    isuid: has(0o4000),
    isgid: has(0o2000),
  };
}
