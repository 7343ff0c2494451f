import { type CommandResult, defineModule, ModuleFailure, parseBoolean, partition } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, runTool, wordsOf } from '../shared/commands.ts';
import { linesWithEnds, TextFile } from '../shared/files/text-file.ts';

export default defineModule({
  name: 'ansible.posix.sysctl',
  summary: 'Keeps a kernel parameter in a sysctl file, and applies it.',
  parameters: {
    properties: {
      name: { type: 'string', aliases: ['key'], description: 'The parameter, with dots.' },
      value: { type: 'string', aliases: ['val'], description: 'Its value. A boolean is written as 1 or 0.' },
      state: {
        type: 'string',
        enum: ['present', 'absent'],
        default: 'present',
        description: 'Whether the file should have it.',
      },
      sysctl_file: { type: 'string', format: 'path', default: '/etc/sysctl.conf', description: 'The file.' },
      reload: { type: 'boolean', default: true, description: 'Apply the whole file when it or the kernel differed.' },
      sysctl_set: { type: 'boolean', default: false, description: 'Also set the value in the kernel directly.' },
      ignoreerrors: {
        type: 'boolean',
        default: false,
        description: 'Pass over parameters that the kernel does not know.',
      },
    },
    required: ['name'],
    requiredIf: [{ name: 'state', value: 'present', requires: ['value'] }],
  },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params, host } = context;
    const { reload, sysctl_set, sysctl_file: path } = params;
    const name = params.name.trim();
    const value = params.state === 'present' ? kernelValue(params.value ?? '') : undefined;
    if (name === '') throw new ModuleFailure('name cannot be blank');
    if (params.state === 'present' && params.value === '') throw new ModuleFailure('value cannot be blank');

    const compares = value !== undefined && (reload || sysctl_set);
    const [file, live] = await Promise.all([
      TextFile.open(context, path),
      compares ? runTool(host, ['sysctl', '-e', '-n', name], READ_ONLY) : undefined,
    ]);
    const text = editSysctl(file.text ?? '', name, value);
    const stale =
      live !== undefined && (live.rc !== 0 || wordsOf(live.stdout).join(' ') !== wordsOf(value ?? '').join(' '));
    const changed = text !== undefined || stale;
    if (!changed || context.checkMode) return { changed };

    const apply = (...args: string[]): Promise<CommandResult> =>
      runTool(host, ['sysctl', ...(params.ignoreerrors ? ['-e'] : []), ...args], { environment: PLAIN_LOCALE });
    if (sysctl_set && stale && live.rc === 0)
      failIfRefused(await apply('-w', `${name}=${value}`), `setting ${name} failed`);
    if (text !== undefined) await file.save(text);
    if (reload) failIfRefused(await apply('-p', path), 'Failed to reload sysctl');
    return { changed };
  },
});

function kernelValue(text: string): string {
  const truth = parseBoolean(text);
  return truth === undefined ? text.trim() : String(Number(truth));
}

/** Some versions of sysctl exit with 0 when the kernel refuses a value. */
function failIfRefused({ rc, stdout, stderr }: CommandResult, what: string): void {
  const refused = /^sysctl: setting key "[^"]+": (Invalid argument|Read-only file system)$/m.test(stderr);
  if (rc !== 0 || refused) throw new ModuleFailure(`${what}: ${stdout}${stderr}`);
}

/**
 * The file with a parameter set, or without it if `value` is undefined. Undefined when it is so already.
 * As in Ansible, a file that is rewritten is also tidied: spaces go, and so does each repeat of a name.
 */
export function editSysctl(text: string, name: string, value: string | undefined): string | undefined {
  const lines = linesWithEnds(text).map((line) => {
    const [key, equals, setting] = partition(line.trim(), '=');
    return equals === '' || /^[#;]/.test(key) ? { text: line.trim() } : { key: key.trim(), text: setting.trim() };
  });
  if (lines.findLast(({ key }) => key === name)?.text === value) return undefined;
  const all = [...lines, { key: name, text: '' }];
  return all
    .filter(({ key }, at) => key === undefined || all.findIndex((line) => line.key === key) === at)
    .filter(({ key }) => key !== name || value !== undefined)
    .map(({ key, text: own }) => (key === undefined ? `${own}\n` : `${key}=${key === name ? value : own}\n`))
    .join('');
}
