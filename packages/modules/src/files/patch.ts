import {
  basename,
  defineModule,
  dirname,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
} from '@understudy/core';
import { when } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { localSource } from '../shared/files/source.ts';
import { refuseFirst } from '../shared/refuse-first.ts';

const parameters = {
  properties: {
    src: {
      type: 'string',
      aliases: ['patchfile'],
      description: 'The patch: on the controller, unless `remote_src` is set.',
    },
    remote_src: { type: 'boolean', default: false, description: '`src` is on the host.' },
    dest: { type: 'string', format: 'path', aliases: ['originalfile'], description: 'The one file to patch.' },
    basedir: { type: 'string', format: 'path', description: "The folder that the patch's own paths start from." },
    strip: { type: 'integer', default: 0, description: 'How many leading parts to drop from those paths.' },
    state: {
      type: 'string',
      enum: ['absent', 'present'],
      default: 'present',
      description: '`absent` takes the patch back.',
    },
    backup: { type: 'boolean', default: false, description: 'Keep numbered copies of the old files.' },
    binary: { type: 'boolean', default: false, description: 'Leave line endings as they are.' },
    ignore_whitespace: { type: 'boolean', default: false, description: 'Match lines whatever their whitespace.' },
  },
  required: ['src'],
  requiredOneOf: [['dest', 'basedir']],
} as const;

export default defineModule({
  name: 'ansible.posix.patch',
  summary: 'Applies a patch with GNU `patch`, or takes it back.',
  parameters,
  supportsCheckMode: true,
  supportsAsync: false,

  async run(context) {
    const { params, host, checkMode } = context;
    const { dest, basedir, state } = params;
    const src = await patchOnHost(context);
    const [patch, target, folder] = await Promise.all(
      [src, dest, basedir].map((path) => (path ? statThrough(host, path) : undefined)),
    );
    refuseFirst(
      [!patch?.readable, `src ${src} doesn't exist or not readable`],
      [dest && !target?.writable, `dest ${dest} doesn't exist or not writable`],
      [basedir && !folder, `basedir ${basedir} doesn't exist`],
    );
    const [program, { cwd }] = await Promise.all([host.which('patch'), host.identity()]);
    if (!program) throw new ModuleFailure('patch command not found');
    const command = (...options: string[]): string[] => [
      ...[program, '--quiet', '--forward', `--strip=${params.strip}`],
      ...[`--directory=${basedir || dirname(dest ?? '')}`, `--input=${joinPath(cwd, src)}`],
      ...when(params.binary, '--binary'),
      ...when(params.ignore_whitespace, '--ignore-whitespace'),
      ...options,
      ...(dest ? ['--', dest] : []),
    ];

    // The work is done if the opposite could be done.
    const opposite = await host.run(command('--dry-run', ...when(state === 'present', '--reverse')), {
      readOnly: true,
    });
    if (opposite.rc === 0) return { changed: false };
    const argv = command(
      ...['--batch', '--reject-file=-'],
      ...when(checkMode, '--dry-run'),
      ...when(params.backup, '--backup', '--version-control=numbered'),
      ...when(state === 'absent', '--reverse'),
    );
    const { rc, stdout, stderr } = await host.run(argv, { readOnly: checkMode });
    if (rc !== 0) throw new ModuleFailure(stderr || stdout);
    return { changed: true };
  },
});

async function patchOnHost({ params, host, controller }: ModuleContext<ParamsOf<typeof parameters>>): Promise<string> {
  if (params.remote_src) return host.expandPath(params.src);
  const source = await localSource(controller, controller.findFile('files', params.src), false);
  const path = `${await host.scratch()}/${basename(source.path)}`;
  await host.writeFile(path, source.content);
  return path;
}
