import { when } from '../../shared/commands.ts';

/** How to learn a file system's size, and to make it fill its device. */
export interface Growth {
  readonly measure: readonly string[];
  /** In bytes, from what `measure` prints. NaN if that is not understood. */
  size(output: string): number;
  readonly grow: readonly string[];
  /** What the programs take. `mounted`: the mount point, which must exist. `either`: that, for measuring, if it does. */
  readonly target?: 'mounted' | 'either';
  /** Bytes at the end of the device that it may be unable to use. */
  readonly slack?: number;
}

/** A kind of file system. Each command still lacks its device. */
export interface Kind {
  /** Its name in Ansible's messages. */
  readonly title: string;
  readonly make: readonly string[];
  /** The options of `make` that set the UUID, and what else they need. */
  readonly uuidOptions?: { readonly names: readonly string[]; readonly also?: readonly string[] };
  readonly changeUuid?: (uuid: string) => readonly string[];
  readonly growth?: Growth;
}

/** Multiplies the numbers that the patterns find. */
function product(...patterns: RegExp[]): Growth['size'] {
  return (output) => patterns.reduce((total, pattern) => total * Number(pattern.exec(output)?.[1]), 1);
}

function ext(version: number): Kind {
  return {
    title: `Ext${version}`,
    make: [`mkfs.ext${version}`, '-F'],
    uuidOptions: { names: ['-U'] },
    changeUuid: (uuid) => ['tune2fs', '-U', uuid],
    growth: {
      measure: ['tune2fs', '-l'],
      size: product(/^Block count: *(\d+)/m, /^Block size: *(\d+)/m),
      grow: ['resize2fs'],
    },
  };
}

function bcachefsSize(output: string): number {
  const [, number, prefix = '', binary] = /^\s*Size: +([\d.]+) ([kKMGTPE]?)(i?)B/m.exec(output) ?? [];
  return Math.trunc(
    Number(number) * (binary ? 1024 : 1000) ** (prefix ? 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1 : 0),
  );
}

const EXT4 = ext(4);

export const KINDS = {
  bcachefs: {
    title: 'Bcachefs',
    make: ['mkfs.bcachefs', '--force'],
    uuidOptions: { names: ['-U', '--uuid'] },
    growth: { measure: ['bcachefs', 'show-super'], size: bcachefsSize, grow: ['bcachefs', 'device', 'resize'] },
  },
  btrfs: {
    title: 'Btrfs',
    make: ['mkfs.btrfs', '-f'],
    growth: {
      measure: ['btrfs', 'filesystem', 'usage', '-b'],
      size: product(/Device size:\s*(\d+)/),
      grow: ['btrfs', 'filesystem', 'resize', 'max'],
      target: 'mounted',
    },
  },
  ext2: ext(2),
  ext3: ext(3),
  ext4: EXT4,
  ext4dev: EXT4,
  f2fs: {
    title: 'F2fs',
    make: ['mkfs.f2fs', '-f'],
    growth: {
      measure: ['dump.f2fs'],
      size: product(/Info: sector size = (\d+)/, /Info: total FS sectors = (\d+)/),
      grow: ['resize.f2fs'],
    },
  },
  lvm: {
    title: 'LVM',
    make: ['pvcreate', '-f'],
    uuidOptions: { names: ['-u', '--uuid'], also: ['--norestorefile'] },
    changeUuid: () => ['pvchange', '-u'],
    growth: {
      measure: ['pvs', '--noheadings', '-o', 'pv_size', '--units', 'b', '--nosuffix'],
      size: product(/^\s*(\d+)\s*$/),
      grow: ['pvresize'],
    },
  },
  ocfs2: { title: 'Ocfs2', make: ['mkfs.ocfs2', '-Fx'] },
  reiserfs: { title: 'Reiserfs', make: ['mkfs.reiserfs', '-q'] },
  swap: { title: 'Swap', make: ['mkswap', '-f'] },
  ufs: {
    title: 'UFS',
    make: ['newfs'],
    growth: { measure: ['dumpfs'], size: product(/^fsize\s+(\d+)/m, /providersize\s+(\d+)/), grow: ['growfs', '-y'] },
  },
  vfat: {
    title: 'VFAT',
    make: ['mkfs.vfat'],
    growth: {
      measure: ['fatresize', '--info'],
      size: product(/^\s*(?:Size|Cur size)\s*:\s*(\d+)/m),
      grow: ['fatresize', '-s', 'max'],
    },
  },
  xfs: {
    title: 'XFS',
    make: ['mkfs.xfs', '-f'],
    changeUuid: (uuid) => ['xfs_admin', '-U', uuid],
    growth: {
      measure: ['xfs_info'],
      size: product(/^data\s*=\s*bsize=(\d+)/m, /^data\s*=.* blocks=(\d+)/m),
      grow: ['xfs_growfs'],
      target: 'either',
      // An allocation group has at least 64 blocks.
      slack: 64 * 4096 - 1,
    },
  },
} as const satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

export function blkidName(name: KindName): string {
  return name === 'lvm' ? 'LVM2_member' : name;
}

/** Whether what blkid found is of this kind. */
export function isOfKind(found: string, kind: Kind): boolean {
  return Object.entries(KINDS).some(([name, each]) => each === kind && blkidName(name as KindName) === found);
}

/** The commands that make a new file system. A UUID among the user's own options comes first. */
export function creation(
  { make, uuidOptions, changeUuid }: Kind,
  options: readonly string[],
  uuid?: string,
): (readonly string[])[] {
  if (!uuid) return [[...make, ...options]];
  if (!uuidOptions) return [[...make, ...options], ...(changeUuid ? [changeUuid(uuid)] : [])];
  const { names, also = [] } = uuidOptions;
  return [[...make, ...options, ...when(!names.some((name) => options.includes(name)), names[0] ?? '', uuid, ...also)]];
}
