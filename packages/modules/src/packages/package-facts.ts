import { defineModule, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, tryTool } from '../shared/commands.ts';

type Package = { readonly name: string; readonly [detail: string]: string | number | null | undefined };

/** Each manager's command, and how to read what it prints. */
const MANAGERS: Readonly<Record<string, { readonly argv: readonly string[]; read(output: string): Package[] }>> = {
  apt: {
    argv: [
      'dpkg-query',
      '--show',
      '--showformat',
      '${Package}\\t${Version}\\t${Architecture}\\t${Section}\\t${Status}\\n',
    ],
    read: (output) =>
      rows(output).flatMap(([name = '', version, arch, category, status = '']) =>
        /(not-installed|config-files)$/.test(status) ? [] : { name, version, arch, category, origin: '' },
      ),
  },
  rpm: {
    argv: ['rpm', '-qa', '--queryformat', '%{NAME}\\t%{VERSION}\\t%{RELEASE}\\t%{EPOCH}\\t%{ARCH}\\n'],
    read: (output) =>
      rows(output).map(([name = '', version, release, epoch, arch]) => ({
        name,
        version,
        release,
        epoch: epoch === '(none)' ? null : Number(epoch),
        arch: arch === '(none)' ? null : arch,
      })),
  },
  apk: {
    argv: ['apk', 'info', '-v'],
    read: (output) =>
      [...output.matchAll(/^(\S+)-([^-\s]+)-([^-\s]+)$/gm)].map(([, name = '', version, release]) => ({
        name,
        version,
        release,
      })),
  },
  pacman: {
    argv: ['pacman', '-Qi'],
    read: (output) =>
      [...output.matchAll(/^Name +: (.+)\nVersion +: (.+)\n[\s\S]*?^Architecture +: (.+)/gm)].map(
        ([, name = '', version, arch]) => ({ name, version, arch }),
      ),
  },
};

const RPM_BASED = ['dnf', 'dnf5', 'yum', 'zypper'];

export default defineModule({
  name: 'ansible.builtin.package_facts',
  summary: 'Lists the installed packages as the fact `packages`.',
  notes: ['It knows apt, rpm, apk and pacman. For apt, `origin` is always empty.'],
  parameters: {
    properties: {
      manager: {
        type: 'array',
        items: { type: 'string' },
        default: ['auto'],
        description: 'The package managers to ask.',
      },
      strategy: {
        type: 'string',
        enum: ['first', 'all'],
        default: 'first',
        description: 'Stop at the first that has packages, or not.',
      },
    },
  },
  returns: { ansible_facts: '`packages`: for each name, a list of the installed versions.' },
  supportsCheckMode: true,
  kind: 'facts',

  async run({ params, host }) {
    const named = params.manager.map((name) => (RPM_BASED.includes(name.toLowerCase()) ? 'rpm' : name.toLowerCase()));
    const managers = [...new Set(named.flatMap((name) => (name === 'auto' ? Object.keys(MANAGERS) : name)))];
    const lists = (await Promise.all(managers.map((name) => packagesOf(host, name)))).filter((list) => list.length > 0);
    if (lists.length === 0) {
      throw new ModuleFailure(
        `Could not detect a supported package manager from the following list: ${managers.join(', ')}`,
      );
    }
    const packages = new Map<string, Package[]>();
    for (const each of lists.slice(0, params.strategy === 'first' ? 1 : undefined).flat()) {
      packages.set(each.name, [...(packages.get(each.name) ?? []), each]);
    }
    return { changed: false, ansible_facts: { packages: Object.fromEntries(packages) } };
  },
});

function rows(output: string): string[][] {
  return linesOf(output).map((line) => line.split('\t'));
}

async function packagesOf(host: Host, source: string): Promise<Package[]> {
  const manager = MANAGERS[source];
  if (manager === undefined) throw new ModuleFailure(`Unsupported package managers requested: ${source}`);
  const result = await tryTool(host, manager.argv, READ_ONLY);
  return manager.read(result?.stdout ?? '').map((each) => ({ ...each, source }));
}
