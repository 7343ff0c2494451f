import { isIPv4, SocketAddress } from 'node:net';

/** TCP's states, in the order of their numbers in /proc/net/tcp, from 1. */
export const TCP_STATES = [
  'ESTABLISHED',
  'SYN_SENT',
  'SYN_RECV',
  'FIN_WAIT1',
  'FIN_WAIT2',
  'TIME_WAIT',
  'CLOSE',
  'CLOSE_WAIT',
  'LAST_ACK',
  'LISTEN',
  'CLOSING',
] as const;

export interface SocketFilter {
  /** The local addresses that count. `0.0.0.0` and `::` stand for any. */
  readonly addresses: readonly string[];
  readonly port: number;
  readonly states: readonly string[];
  readonly excludedPeers: readonly string[];
}

/** Counts the connections in the text of /proc/net/tcp and /proc/net/tcp6 that pass the filter. */
export function countConnections(table: string, { addresses, port, states, excludedPeers }: SocketFilter): number {
  const wanted = addresses.map(canonical);
  const excluded = excludedPeers.map(canonical);
  const anywhere = wanted.includes('0.0.0.0') || wanted.includes('::');
  const rows = [...table.matchAll(/^\s*\d+: (\w+):(\w+) (\w+):\w+ (\w+)/gm)];
  return rows.filter(
    ([, local = '', localPort = '', peer = '', state = '']) =>
      Number.parseInt(localPort, 16) === port &&
      states.includes(TCP_STATES[Number.parseInt(state, 16) - 1] ?? '') &&
      (anywhere || wanted.includes(addressOf(local))) &&
      !excluded.includes(addressOf(peer)),
  ).length;
}

/** The kernel prints an address as words of 32 bits, each with its low byte first. */
function addressOf(hexadecimal: string): string {
  const bytes = Buffer.from(hexadecimal, 'hex').swap32();
  return bytes.length === 4 ? bytes.join('.') : canonical(bytes.toString('hex').replace(/.{4}(?!$)/g, '$&:'));
}

function canonical(address: string): string {
  return isIPv4(address)
    ? address
    : new SocketAddress({ address, family: 'ipv6' }).address.replace(/^::ffff:(?=\d+\.)/, '');
}
