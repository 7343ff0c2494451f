import { wordsOf } from '../../shared/commands.ts';
import { assignments, type Collector } from '../../shared/facts/snapshot.ts';

export const selinux: Collector = {
  needs: { files: ['/sys/fs/selinux/enforce', '/sys/fs/selinux/policyvers', '/etc/selinux/config'] },
  read(snapshot) {
    const enforce = snapshot.file('/sys/fs/selinux/enforce');
    const config = assignments(snapshot.file('/etc/selinux/config'));
    const enabled = {
      status: 'enabled',
      policyvers: Number(snapshot.file('/sys/fs/selinux/policyvers') ?? 0),
      config_mode: config.SELINUX ?? 'unknown',
      mode: enforce === '1' ? 'enforcing' : 'permissive',
      type: config.SELINUXTYPE ?? 'unknown',
    };
    return { selinux_python_present: true, selinux: enforce === undefined ? { status: 'disabled' } : enabled };
  },
};

export const apparmor: Collector = {
  needs: { paths: ['/sys/kernel/security/apparmor'] },
  read: (snapshot) => ({
    apparmor: { status: snapshot.exists('/sys/kernel/security/apparmor') ? 'enabled' : 'disabled' },
  }),
};

export const fips: Collector = {
  needs: { files: ['/proc/sys/crypto/fips_enabled'] },
  read: (snapshot) => ({ fips: snapshot.file('/proc/sys/crypto/fips_enabled') === '1' }),
};

export const capabilities: Collector = {
  needs: { scripts: { capabilities: '! has capsh || capsh --print' } },
  read(snapshot) {
    const current = /^Current:(.*)$/m.exec(snapshot.output('capabilities'))?.[1];
    if (current === undefined) return { system_capabilities_enforced: 'N/A', system_capabilities: 'N/A' };
    if (current.trim() === '=ep') return { system_capabilities_enforced: 'False', system_capabilities: [] };
    const names = (current.split('=')[1] ?? '').split(',');
    return { system_capabilities_enforced: 'True', system_capabilities: names.map((name) => name.trim()) };
  },
};

export const sshKeys: Collector = {
  needs: { files: ['/etc/ssh/ssh_host_*_key.pub', '/etc/openssh/ssh_host_*_key.pub'] },
  read(snapshot) {
    const facts = ['dsa', 'rsa', 'ecdsa', 'ed25519'].flatMap((kind) => {
      const name = `ssh_host_${kind}_key.pub`;
      const [type, key] = wordsOf(snapshot.file(`/etc/ssh/${name}`) ?? snapshot.file(`/etc/openssh/${name}`) ?? '');
      return [
        [`ssh_host_key_${kind}_public`, key],
        [`ssh_host_key_${kind}_public_keytype`, type],
      ];
    });
    return Object.fromEntries(facts);
  },
};
