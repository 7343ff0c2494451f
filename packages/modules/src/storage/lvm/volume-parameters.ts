import type { ParamsOf } from '@understudy/core';

export const VOLUME_PARAMETERS = {
  properties: {
    vg: { type: 'string', description: 'The volume group.' },
    lv: { type: 'string', description: 'The logical volume.' },
    size: {
      type: 'string',
      description:
        'In MiB, with a unit such as `2g`, or as a share such as `80%VG` or `100%FREE`. With `+` or `-` it is relative.',
    },
    state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it exists.' },
    active: { type: 'boolean', default: true, description: 'Whether a volume that exists is switched on.' },
    force: { type: 'boolean', default: false, description: 'Allow shrinking or removing it.' },
    shrink: { type: 'boolean', default: true, description: 'Shrink it if it is larger than `size`.' },
    resizefs: { type: 'boolean', default: false, description: 'Resize its file system with it.' },
    opts: { type: 'string', description: 'More options for `lvcreate`.' },
    pvs: { type: 'array', items: { type: 'string' }, description: 'The physical volumes to take space from.' },
    snapshot: { type: 'string', description: 'Manage a snapshot of `lv`, with this name.' },
    thinpool: { type: 'string', description: 'Manage this thin pool; or with `lv`, a thin volume in it.' },
  },
  required: ['vg'],
  requiredOneOf: [['lv', 'thinpool']],
} as const;

export type VolumeParams = ParamsOf<typeof VOLUME_PARAMETERS>;
