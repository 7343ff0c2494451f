import { defineModule, dirname } from '@understudy/core';
import { statThrough } from '../shared/files/attributes.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { refuseFirst } from '../shared/refuse-first.ts';
import { refuseBadValue, withLimit } from './pam/limits.ts';

// biome-ignore format: a table
const ITEMS = [
  'core', 'data', 'fsize', 'memlock', 'nofile', 'rss', 'stack', 'cpu', 'nproc', 'as', 'maxlogins', 'maxsyslogins',
  'priority', 'locks', 'sigpending', 'msgqueue', 'nice', 'rtprio', 'chroot',
] as const;

export default defineModule({
  name: 'community.general.pam_limits',
  summary: 'Sets a limit on the resources of logins, in limits.conf.',
  notes: [
    'A last line without a newline gets one, where Ansible joins the new limit to it.',
    'Check mode makes no backup, and a file that stays the same is not written. Ansible does both.',
  ],
  parameters: {
    properties: {
      domain: { type: 'string', description: 'Whom it limits: a user, `@group`, `*` or a range of ids.' },
      limit_type: { type: 'string', enum: ['soft', 'hard', '-'], description: '`-` is both soft and hard.' },
      limit_item: { type: 'string', enum: ITEMS, description: 'The resource.' },
      value: { type: 'string', description: 'A number, or `unlimited`.' },
      use_max: { type: 'boolean', default: false, description: 'Keep a higher value that is there.' },
      use_min: { type: 'boolean', default: false, description: 'Keep a lower value that is there.' },
      comment: { type: 'string', default: '', description: 'A remark for the end of the line.' },
      dest: { type: 'string', default: '/etc/security/limits.conf', description: 'The file.' },
      backup: { type: 'boolean', default: false, description: 'Keep a copy of the file, even if it does not change.' },
    },
    required: ['domain', 'limit_type', 'limit_item', 'value'],
  },
  returns: { msg: 'The line that holds the limit.', backup_file: 'The path of the backup.' },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode } = context;
    const { dest } = params;
    const [info, folder] = await Promise.all([statThrough(host, dest), statThrough(host, dirname(dest))]);
    const exists = info?.type === 'file';
    refuseFirst(
      [exists && !info.writable, `${dest} is not writable. Use sudo`],
      [
        !exists && !(folder?.type === 'directory' && folder.writable),
        `directory ${dirname(dest)} is not writable (check presence, access rights, use sudo)`,
      ],
      [params.use_max && params.use_min, 'Cannot use use_min and use_max at the same time.'],
    );
    refuseBadValue(params.limit_item, params.value);

    const file = await TextFile.open(context, dest);
    const before = file.text ?? '';
    const { text: after, line } = withLimit(before, params, dest);
    const backup = params.backup && exists && !checkMode ? await file.files.backUp(dest) : '';
    const { changed } = await file.save(after === before ? undefined : after, { follow: false });
    return { changed, msg: line, diff: { before, after }, backup_file: params.backup ? backup : undefined };
  },
});
