import { isIPv4, isIPv6 } from 'node:net';

export type Version = 4 | 6;

const BITS = { 4: 32, 6: 128 } as const;

/** An IP address together with the length of its network's prefix. */
export class Network {
  constructor(
    readonly version: Version,
    readonly address: bigint,
    readonly prefix: number = BITS[version],
  ) {}

  get bits(): number {
    return BITS[this.version];
  }

  get size(): bigint {
    return 1n << BigInt(this.bits - this.prefix);
  }

  get first(): bigint {
    return this.address - (this.address % this.size);
  }

  get last(): bigint {
    return this.first + this.size - 1n;
  }

  get ip(): string {
    return this.text(this.address);
  }

  get netmask(): string {
    return this.text((1n << BigInt(this.bits)) - this.size);
  }

  get hostmask(): string {
    return this.text(this.size - 1n);
  }

  /** The network itself, as in `10.0.0.0/8`. */
  get subnet(): string {
    return this.cidr(this.first);
  }

  /** The addresses that hosts can have: all but the two ends, unless there are only two. */
  get usable(): readonly [bigint, bigint] {
    return this.size > 2n ? [this.first + 1n, this.last - 1n] : [this.first, this.last];
  }

  /** An address of this family as text. */
  text(address: bigint): string {
    return this.version === 4 ? fields(address, 4, 8).join('.') : ipv6Text(address);
  }

  cidr(address = this.address): string {
    return `${this.text(address)}/${this.prefix}`;
  }

  withPrefix(prefix: number, address = this.address): Network {
    return new Network(this.version, address, prefix);
  }

  contains(other: Network): boolean {
    return other.version === this.version && other.first >= this.first && other.last <= this.last;
  }

  /** Whether it lies within any of these networks, which are separated by whitespace. */
  isIn(networks: string): boolean {
    return networks.split(/\s+/).some((text) => parseNetwork(text)?.contains(this));
  }
}

/** An address cut into `count` numbers of `width` bits. */
export function fields(address: bigint, count: number, width: number): number[] {
  return Array.from({ length: count }, (_, index) =>
    Number(BigInt.asUintN(width, address >> BigInt((count - 1 - index) * width))),
  );
}

/** As `inet_ntop` writes it. */
function ipv6Text(address: bigint): string {
  const high = address >> 32n;
  if (high === 0xffffn || (high === 0n && address > 0xffffn))
    return `::${high ? 'ffff:' : ''}${fields(address, 4, 8).join('.')}`;
  const text = fields(address, 8, 16)
    .map((group) => group.toString(16))
    .join(':');
  const zeros = (run: string): number => run.replaceAll(':', '').length;
  const [longest] = [...text.matchAll(/(?:^|:)0(?::0)+(?::|$)/g)].sort((a, b) => zeros(b[0]) - zeros(a[0]));
  return longest ? `${text.slice(0, longest.index)}::${text.slice(longest.index + longest[0].length)}` : text;
}

export function parseAddress(text: string): Network | undefined {
  const ipv4Hex = (dotted: string): string => Buffer.from(dotted.split('.').map(Number)).toString('hex');
  if (isIPv4(text)) return new Network(4, BigInt(`0x${ipv4Hex(text)}`));
  if (!isIPv6(text) || text.includes('%')) return undefined;
  const [head = '', tail = ''] = text.split('::').map((half) =>
    half
      .split(':')
      .map((group) => (group.includes('.') ? ipv4Hex(group) : group.replace(/.+/, (digits) => digits.padStart(4, '0'))))
      .join(''),
  );
  return new Network(6, BigInt(`0x${head.padEnd(32 - tail.length, '0')}${tail}`));
}

/** An address, with or without a prefix length, a netmask or a host mask after a slash. */
export function parseNetwork(text: string): Network | undefined {
  const [first = '', suffix, extra] = text.split('/');
  const network = parseAddress(first);
  if (suffix === undefined || !network) return network;
  const prefix = /^\d+$/.test(suffix) ? Number(suffix) : prefixOfMask(suffix, network.version);
  return extra === undefined && prefix !== undefined && prefix <= network.bits ? network.withPrefix(prefix) : undefined;
}

function prefixOfMask(text: string, version: Version): number | undefined {
  const mask = parseAddress(text);
  if (mask?.version !== version) return undefined;
  const [, ones, zeros] = /^(?:(1*)0*|(0*)1*)$/.exec(mask.address.toString(2).padStart(mask.bits, '0')) ?? [];
  return (ones ?? zeros)?.length;
}

// From IANA's registries of special addresses.
export const MULTICAST = '224.0.0.0/4 ff00::/8';
export const LOOPBACK = '127.0.0.0/8 ::1';
const NOT_GLOBAL = `0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.168.0.0/16
  198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ::/127 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32
  2002::/16 fc00::/7 fe80::/10`;
const GLOBAL_AFTER_ALL = '192.0.0.9 192.0.0.10 2001:1::1 2001:1::2 2001:3::/32 2001:4:112::/48 2001:20::/27';
/** Carrier-grade NAT, which is not global and which Python does not call private either. */
export const SHARED = '100.64.0.0/10';

export function isPrivate(host: Network): boolean {
  return host.isIn(NOT_GLOBAL) && !host.isIn(GLOBAL_AFTER_ALL);
}
