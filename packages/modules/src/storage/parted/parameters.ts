import type { ParamsOf } from '@understudy/core';

export const UNITS = [
  'B',
  'KB',
  'MB',
  'GB',
  'TB',
  'KiB',
  'MiB',
  'GiB',
  'TiB',
  's',
  '%',
  'cyl',
  'chs',
  'compact',
] as const;

export const PARTED_PARAMETERS = {
  properties: {
    device: { type: 'string', description: 'The disk, or an image file.' },
    state: {
      type: 'string',
      enum: ['absent', 'info', 'present'],
      default: 'info',
      description: 'Whether the partition exists. `info` only reports.',
    },
    number: { type: 'integer', description: 'The number of the partition.' },
    label: {
      type: 'string',
      enum: ['aix', 'amiga', 'bsd', 'dvh', 'gpt', 'loop', 'mac', 'msdos', 'pc98', 'sun'],
      default: 'msdos',
      description:
        'The kind of partition table. With `present`, a table of another kind is replaced, and all its partitions are lost.',
    },
    part_type: {
      type: 'string',
      enum: ['extended', 'logical', 'primary'],
      default: 'primary',
      description: 'The type of a new partition.',
    },
    part_start: {
      type: 'string',
      default: '0%',
      description: 'Where it starts, with a unit. A negative place counts from the end.',
    },
    part_end: { type: 'string', default: '100%', description: 'Where it ends.' },
    fs_type: { type: 'string', description: 'The file system that it is meant for.' },
    name: { type: 'string', description: 'Its name, in a table that has names.' },
    flags: { type: 'array', items: { type: 'string' }, description: 'Its flags. Others are switched off.' },
    resize: { type: 'boolean', default: false, description: 'Move the end of an existing partition to `part_end`.' },
    align: {
      type: 'string',
      enum: ['cylinder', 'minimal', 'none', 'optimal', 'undefined'],
      default: 'optimal',
      description: 'How a new partition is aligned.',
    },
    unit: { type: 'string', enum: UNITS, default: 'KiB', description: 'The unit of the sizes that are reported.' },
  },
  required: ['device'],
  requiredIf: [
    { name: 'state', value: 'present', requires: ['number'] },
    { name: 'state', value: 'absent', requires: ['number'] },
  ],
} as const;

export type PartedParams = ParamsOf<typeof PARTED_PARAMETERS>;
