import { NeedsOpenSsh, type SshConfig } from './config.ts';

function names(text: string): Set<string> {
  return new Set(text.toLowerCase().trim().split(/\s+/));
}

/** Options that the built-in client acts on. */
const HONOURED = names(`
  AddressFamily BatchMode Ciphers ConfigFile ConnectionAttempts ConnectTimeout ForwardAgent GlobalKnownHostsFile
  GSSAPIAuthentication HashKnownHosts HostKeyAlgorithms HostKeyAlias HostName IdentitiesOnly IdentityAgent IdentityFile
  KbdInteractiveAuthentication ChallengeResponseAuthentication KexAlgorithms MACs PasswordAuthentication Port
  PreferredAuthentications ProxyCommand ProxyJump PubkeyAuthentication SendEnv ServerAliveCountMax ServerAliveInterval
  SetEnv StrictHostKeyChecking TCPKeepAlive User UserKnownHostsFile`);

/** Options that save time or change what ssh prints, and decide nothing about who is trusted or what runs. */
const IMMATERIAL = names(`
  AddKeysToAgent Compression ControlMaster ControlPath ControlPersist EscapeChar ExitOnForwardFailure FingerprintHash
  ForwardX11Trusted GSSAPIDelegateCredentials IgnoreUnknown IPQoS LogLevel NumberOfPasswordPrompts Protocol
  UpdateHostKeys UseRoaming VisualHostKey XAuthLocation`);

/** Options of which the built-in client has only the behaviour of `no`. */
const WHEN_OFF = names(`
  CanonicalizeHostname CheckHostIP ForwardX11 HostbasedAuthentication NoHostAuthenticationForLocalhost
  PermitLocalCommand RequestTTY Tunnel UseKeychain VerifyHostKeyDNS`);

/** Throws if the built-in client would have to ignore one of these options. */
export function checkOptions(config: SshConfig): void {
  for (const keyword of config.keywords()) {
    if (HONOURED.has(keyword) || IMMATERIAL.has(keyword)) continue;
    if (!WHEN_OFF.has(keyword) || !/^(no|false)$/i.test(config.value(keyword) ?? '')) {
      throw new NeedsOpenSsh(`the option ${keyword}`);
    }
  }
  if (!/^(yes|no|true|false)$/i.test(config.value('forwardagent') ?? 'no'))
    throw new NeedsOpenSsh('a ForwardAgent path');
}
