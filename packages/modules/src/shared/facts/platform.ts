import { linesOf, wordsOf } from '../commands.ts';
import type { Collector, Snapshot } from './snapshot.ts';

export const UNAME = { uname: 'uname -snrvm' } as const;

/** On a Mac without the developer tools, running `python3` opens a dialog. */
const PYTHON = { python: '[ -d /proc ] && command -v python3 && python3 -V' } as const;

/** The name of the host's own address, as the resolver gives it. */
const NAMES = `read -r name </proc/sys/kernel/hostname || name=$(uname -n)
if has getent; then set -- $($limit getent ahosts "$name"); [ $# = 0 ] || $limit getent hosts "$1"; fi`;

interface Uname {
  readonly system: string;
  readonly nodename: string;
  readonly kernel: string;
  readonly version: string;
  readonly machine: string;
}

export function unameOf(snapshot: Snapshot): Uname {
  const [, system = '', nodename = '', kernel = '', version = '', machine = ''] =
    /^(\S+) (\S+) (\S+) (.*) (\S+)$/.exec(snapshot.output('uname')) ?? [];
  return { system, nodename, kernel, version, machine };
}

export const platform: Collector = {
  needs: {
    files: ['/var/lib/dbus/machine-id', '/etc/machine-id'],
    scripts: { ...UNAME, ...PYTHON, names: NAMES, bits: 'getconf LONG_BIT' },
  },
  read(snapshot) {
    const { system, nodename, kernel, version, machine } = unameOf(snapshot);
    const names = wordsOf(linesOf(snapshot.output('names'))[0] ?? '').slice(1);
    const fqdn = names.find((name) => name.includes('.')) ?? names[0] ?? nodename;
    const bits = snapshot.output('bits') || (/64|s390x/.test(machine) ? '64' : '32');
    const intel = /^(x86_64|i[3-6]86)$/.test(machine);
    return {
      system,
      kernel,
      kernel_version: version,
      machine,
      python_version: /^Python (\S+)/m.exec(snapshot.output('python'))?.[1],
      fqdn,
      hostname: nodename.split('.')[0],
      nodename,
      domain: fqdn.split('.').slice(1).join('.'),
      userspace_bits: bits,
      architecture: intel && machine !== 'x86_64' ? 'i386' : machine,
      userspace_architecture: intel ? (bits === '64' ? 'x86_64' : 'i386') : undefined,
      machine_id: (snapshot.file('/var/lib/dbus/machine-id') ?? snapshot.file('/etc/machine-id'))?.split('\n')[0],
    };
  },
};

export const python: Collector = {
  needs: { scripts: PYTHON },
  read(snapshot) {
    const [, executable, ...numbers] = /^(.+)\nPython (\d+)\.(\d+)\.(\d+)/.exec(snapshot.output('python')) ?? [];
    if (executable === undefined) return {};
    const [major, minor, micro] = numbers.map(Number);
    const version = { major, minor, micro, releaselevel: 'final', serial: 0 };
    return {
      python: { version, version_info: Object.values(version), executable, has_sslcontext: true, type: 'cpython' },
    };
  },
};

/** A Mac has no getent, and prints the entry with `id -P`. */
const ACCOUNT = `name=\${LOGNAME:-\${USER:-$(id -un)}}
if has getent; then getent passwd "$name" || getent passwd "$(id -u)"; else id -P || grep "^$name:" /etc/passwd; fi`;

export const user: Collector = {
  needs: { files: ['/proc/self/status'], scripts: { account: ACCOUNT } },
  read(snapshot) {
    const fields = snapshot.output('account').split(':');
    const [uid, gid] = fields.slice(2, 4).map(Number);
    const [gecos, home, shell] = fields.slice(-3);
    const ids = (name: string): number[] =>
      new RegExp(`^${name}:\\s+(\\d+)\\s+(\\d+)`, 'm')
        .exec(snapshot.file('/proc/self/status') ?? '')
        ?.slice(1)
        .map(Number) ?? [];
    const [[realUser = uid, effectiveUser = uid], [realGroup = gid, effectiveGroup = gid]] = [ids('Uid'), ids('Gid')];
    return {
      user_id: fields[0],
      user_uid: uid,
      user_gid: gid,
      user_gecos: gecos,
      user_dir: home,
      user_shell: shell,
      real_user_id: realUser,
      effective_user_id: effectiveUser,
      real_group_id: realGroup,
      effective_group_id: effectiveGroup,
    };
  },
};
