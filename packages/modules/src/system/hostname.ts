import { defineModule, type Host, ModuleFailure } from '@understudy/core';
import { runTool } from '../shared/commands.ts';
import { distribution, distributionOf } from '../shared/facts/distribution.ts';
import { platform } from '../shared/facts/platform.ts';
import { type Snapshot, takeSnapshot } from '../shared/facts/snapshot.ts';
import { TextFile } from '../shared/files/text-file.ts';

/** Where each kind of system keeps its name, and the variable that holds it if the file has more. */
const NAME_FILES = {
  systemd: { path: '/etc/hostname' },
  file: { path: '/etc/hostname' },
  alpine: { path: '/etc/hostname' },
  sles: { path: '/etc/HOSTNAME' },
  redhat: { path: '/etc/sysconfig/network', variable: 'HOSTNAME' },
  openrc: { path: '/etc/conf.d/hostname', variable: 'hostname', quote: '"' },
} as const;

type Strategy = keyof typeof NAME_FILES;
type NameFile = { readonly path: string; readonly variable?: string; readonly quote?: string };

const BY_FAMILY: Readonly<Record<string, Strategy>> = {
  Alpine: 'alpine',
  Gentoo: 'openrc',
  RedHat: 'redhat',
  Suse: 'sles',
};
const RUNNING_NAME = '/proc/sys/kernel/hostname';
const SYSTEMD = '/run/systemd/system';
const NEEDS = {
  files: [RUNNING_NAME, ...new Set(Object.values(NAME_FILES).map(({ path }) => path))],
  paths: [SYSTEMD],
};

export default defineModule({
  name: 'ansible.builtin.hostname',
  summary: "Sets the host's name. It leaves /etc/hosts alone.",
  notes: [
    'Only the strategies for Linux are implemented.',
    'The recorded cases use systemd. The files of other systems are tested as data.',
  ],
  parameters: {
    properties: {
      name: { type: 'string', description: 'The name.' },
      use: {
        type: 'string',
        enum: [
          'alpine',
          'debian',
          'freebsd',
          'generic',
          'macos',
          'macosx',
          'darwin',
          'openbsd',
          'openrc',
          'redhat',
          'sles',
          'solaris',
          'systemd',
        ],
        description: 'The way to set it, where the guess is wrong.',
      },
    },
    required: ['name'],
  },
  returns: {
    name: 'As given.',
    ansible_facts: 'The facts `hostname`, `nodename`, `fqdn` and `domain`, brought up to date.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { name } = params;
    const snapshot = await takeSnapshot(host, [NEEDS, distribution.needs, platform.needs]);
    const strategy = chooseStrategy(params.use, snapshot);
    const nameFile: NameFile = NAME_FILES[strategy];
    const stored = storedName(nameFile, snapshot.file(nameFile.path) ?? '');
    const running = strategy === 'systemd' ? (snapshot.file(RUNNING_NAME) ?? '') : stored;
    const before = [running, stored].find((each) => each !== name);
    const applies = before !== undefined && !checkMode;
    if (applies && strategy === 'systemd') await tellSystemd(host, name, stored !== name);
    else if (applies) {
      const file = await TextFile.open(context, nameFile.path);
      await file.save(withName(nameFile, file.text ?? '', name));
      if (strategy === 'alpine') await runOrFail(host, ['hostname', '-F', nameFile.path]);
    }
    const { fqdn, domain } = platform.read(applies ? await takeSnapshot(host, [platform.needs]) : snapshot);
    return {
      changed: before !== undefined,
      name,
      ansible_facts: {
        ansible_hostname: name.split('.')[0],
        ansible_nodename: name,
        ansible_fqdn: fqdn,
        ansible_domain: domain,
      },
      diff: before === undefined ? undefined : { before: `hostname = ${before}\n`, after: `hostname = ${name}\n` },
    };
  },
});

function chooseStrategy(use: string | undefined, snapshot: Snapshot): Strategy {
  if (use === undefined)
    return snapshot.exists(SYSTEMD) ? 'systemd' : (BY_FAMILY[distributionOf(snapshot).os_family] ?? 'file');
  if (use === 'debian' || use === 'systemd') return 'systemd';
  if (use === 'alpine' || use === 'openrc' || use === 'redhat' || use === 'sles') return use;
  throw new ModuleFailure(`use: ${use} is not supported: it is not a way to name a Linux host`);
}

export function storedName({ variable }: NameFile, text: string): string {
  const pattern = variable === undefined ? /^\s*([^#\s].*?)\s*$/m : new RegExp(`^\\s*${variable}="?(.*?)"?\\s*$`, 'm');
  return pattern.exec(text)?.[1] ?? '';
}

export function withName({ variable, quote = '' }: NameFile, text: string, name: string): string {
  if (variable === undefined) return `${name}\n`;
  const [line, pattern] = [`${variable}=${quote}${name}${quote}`, new RegExp(`^[ \\t]*${variable}=.*`, 'gm')];
  return pattern.test(text) ? text.replace(pattern, () => line) : `${text.replace(/(?<=[^\n])$/, '\n')}${line}\n`;
}

/** The lasting name comes first, or NetworkManager complains of a change behind its back. */
async function tellSystemd(host: Host, name: string, lasting: boolean): Promise<void> {
  if (name.length > 64)
    throw new ModuleFailure('name cannot be longer than 64 characters on systemd servers, try a shorter name');
  if (lasting) await runOrFail(host, ['hostnamectl', '--pretty', '--static', 'set-hostname', name]);
  await runOrFail(host, ['hostnamectl', '--transient', 'set-hostname', name]);
}

async function runOrFail(host: Host, argv: readonly string[]): Promise<void> {
  const { rc, stdout, stderr } = await runTool(host, argv);
  if (rc !== 0) throw new ModuleFailure(`Command failed rc=${rc}, out=${stdout}, err=${stderr}`);
}
