import { matchesPatterns, NeedsOpenSsh, type SshConfig } from './config.ts';

/** What both ssh2 and a current OpenSSH offer by default. Those that Node does fastest come first. */
const DEFAULTS = {
  kexalgorithms: [
    'curve25519-sha256',
    'curve25519-sha256@libssh.org',
    'ecdh-sha2-nistp256',
    'ecdh-sha2-nistp384',
    'ecdh-sha2-nistp521',
    'diffie-hellman-group-exchange-sha256',
    'diffie-hellman-group16-sha512',
    'diffie-hellman-group18-sha512',
    'diffie-hellman-group14-sha256',
  ],
  ciphers: [
    'aes128-gcm@openssh.com',
    'aes256-gcm@openssh.com',
    'aes128-ctr',
    'aes192-ctr',
    'aes256-ctr',
    'chacha20-poly1305@openssh.com',
  ],
  macs: [
    'hmac-sha2-256-etm@openssh.com',
    'hmac-sha2-512-etm@openssh.com',
    'hmac-sha2-256',
    'hmac-sha2-512',
    'hmac-sha1',
  ],
  hostkeyalgorithms: [
    'ssh-ed25519',
    'ecdsa-sha2-nistp256',
    'ecdsa-sha2-nistp384',
    'ecdsa-sha2-nistp521',
    'rsa-sha2-512',
    'rsa-sha2-256',
  ],
} as const;

type Kind = keyof typeof DEFAULTS;

export type Algorithms = { readonly [K in Kind]: (typeof DEFAULTS)[K][number][] };

/** The algorithms to offer. Asking for one beyond the defaults, such as a post-quantum exchange, takes the system's ssh. */
export function chooseAlgorithms(config: SshConfig): Algorithms {
  return {
    kexalgorithms: choose(DEFAULTS.kexalgorithms, config.value('kexalgorithms')),
    ciphers: choose(DEFAULTS.ciphers, config.value('ciphers')),
    macs: choose(DEFAULTS.macs, config.value('macs')),
    hostkeyalgorithms: choose(DEFAULTS.hostkeyalgorithms, config.value('hostkeyalgorithms')),
  };
}

/** A list replaces the defaults, unless it starts with `+` (add), `-` (remove) or `^` (put first). */
function choose<Name extends string>(defaults: readonly Name[], setting: string | undefined): Name[] {
  if (setting === undefined) return [...defaults];
  const patterns = setting.replace(/^[-+^]/, '').split(',');
  if (setting.startsWith('-')) {
    const left = defaults.filter((name) => !matchesPatterns(name, patterns));
    if (left.length === 0) throw new NeedsOpenSsh(`the algorithms ${setting}`);
    return left;
  }
  const named = patterns.flatMap((pattern) => {
    const found = defaults.filter((name) => matchesPatterns(name, [pattern]));
    if (found.length === 0) throw new NeedsOpenSsh(`the algorithm ${pattern}`);
    return found;
  });
  return setting.startsWith('+')
    ? [...defaults]
    : [...new Set([...named, ...(setting.startsWith('^') ? defaults : [])])];
}
