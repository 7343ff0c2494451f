import { type Data, type DataObject, type Dict, Float, isDict, toStr } from '@understudy/core';
import { linesOf, wordsOf } from '../../shared/commands.ts';
import type { Collector } from '../../shared/facts/snapshot.ts';
import { tryJson } from '../../shared/json.ts';

export const commandLine: Collector = {
  needs: { files: ['/proc/cmdline'] },
  read(snapshot) {
    const text = snapshot.file('/proc/cmdline');
    if (text === undefined) return {};
    const [last, every]: [Dict, Dict] = [new Map(), new Map()];
    for (const word of text.match(/(?:"[^"]*"|\S)+/g) ?? []) {
      const [, name = '', value = true] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
      const earlier = every.get(name);
      last.set(name, value);
      every.set(name, earlier === undefined ? value : [...(Array.isArray(earlier) ? earlier : [earlier]), value]);
    }
    return { cmdline: last, proc_cmdline: every };
  },
};

export const dns: Collector = {
  needs: { files: ['/etc/resolv.conf'] },
  read(snapshot) {
    const lines = linesOf(snapshot.file('/etc/resolv.conf') ?? '').map(wordsOf);
    const all = (keyword: string): string[][] =>
      lines.filter(([first]) => first === keyword).map((words) => words.slice(1));
    const nameservers = all('nameserver').flat();
    const options = all('options')
      .at(-1)
      ?.map((option): [string, Data] => {
        const [name = '', value = true] = option.split(':');
        return [name, value];
      });
    return {
      dns: {
        nameservers: nameservers.length > 0 ? nameservers : undefined,
        domain: all('domain').at(-1)?.[0],
        search: all('search').at(-1),
        sortlist: all('sortlist').at(-1),
        options: options && Object.fromEntries(options),
      },
    };
  },
};

export const load: Collector = {
  needs: { files: ['/proc/loadavg'] },
  read(snapshot) {
    const [one, five, fifteen] = wordsOf(snapshot.file('/proc/loadavg') ?? '').map((word) => new Float(Number(word)));
    return { loadavg: one && { '1m': one, '5m': five, '15m': fifteen } };
  },
};

/** Only root can see the first process's root. For anyone else the answer is no. */
export const chroot: Collector = {
  needs: {
    scripts: {
      chroot: '[ -z "$debian_chroot" ] && { [ ! -e /proc/1/root/. ] || [ / -ef /proc/1/root/. ]; } || echo yes',
    },
  },
  read: (snapshot) => ({ is_chroot: snapshot.output('chroot') === 'yes' }),
};

export const fibreChannel: Collector = {
  needs: { files: ['/sys/class/fc_host/*/port_name'] },
  read: (snapshot) => ({
    fibre_channel_wwn: snapshot
      .namesIn('/sys/class/fc_host')
      .flatMap((name) => snapshot.file(`/sys/class/fc_host/${name}/port_name`)?.slice(2) ?? []),
  }),
};

export const iscsi: Collector = {
  needs: { files: ['/etc/iscsi/initiatorname.iscsi'] },
  read: (snapshot) => ({
    iscsi_iqn: /^InitiatorName=(.*)$/m.exec(snapshot.file('/etc/iscsi/initiatorname.iscsi') ?? '')?.[1] ?? '',
  }),
};

export const nvme: Collector = {
  needs: { files: ['/etc/nvme/hostnqn'] },
  read: (snapshot) => ({ hostnqn: /^nqn\..*$/m.exec(snapshot.file('/etc/nvme/hostnqn') ?? '')?.[0] ?? '' }),
};

export const systemd: Collector = {
  needs: { scripts: { systemd: '[ ! -d /run/systemd/system ] || systemctl --version' } },
  read(snapshot) {
    const [, version, features] = /^systemd (\d+).*\n(.*)/.exec(snapshot.output('systemd')) ?? [];
    return { systemd: version === undefined ? undefined : { features, version: Number(version) } };
  },
};

/** The facts of another tool that prints JSON, each under that tool's name. */
function foreign(name: string, script: string): Collector {
  return {
    needs: { scripts: { [name]: script } },
    read(snapshot): DataObject {
      const facts = snapshot.output(name) === '' ? undefined : tryJson(snapshot.output(name));
      return isDict(facts)
        ? Object.fromEntries([...facts].map(([key, value]) => [`${name}_${toStr(key)}`, value]))
        : {};
    },
  };
}

export const facter = foreign(
  'facter',
  'PATH=$PATH:/opt/puppetlabs/bin; ! has facter || facter --puppet --json || facter --json',
);
export const ohai = foreign('ohai', '! has ohai || ohai');
