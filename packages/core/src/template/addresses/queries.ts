import { isList, iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { isInt, toInt } from '../../values/number.ts';
import { toStr } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import { unmarked } from '../../values/value.ts';
import { fields, isPrivate, LOOPBACK, MULTICAST, Network, parseNetwork, SHARED, type Version } from './network.ts';

// The `ipaddr` filter. False means "not an address", and None "an address, but the question does not apply".

interface Subject {
  readonly network: Network;
  /** What the queries that only select give back. */
  readonly written: string;
  readonly hasPrefix: boolean;
}

type Query = (network: Network, subject: Subject) => Value;

const MAPPED = 0xffffn << 32n;

const host = (network: Network): Network => network.withPrefix(network.bits);
const isBase = ({ address, first, size }: Network): boolean => size > 1n && address === first;
const selecting =
  (holds: (host: Network) => boolean): Query =>
  (network, { written }) =>
    holds(host(network)) ? written : null;
const withAddress =
  (format: (network: Network) => string): Query =>
  (network) =>
    network.size === 2n || (network.size > 2n && !isBase(network)) ? format(network) : null;

function ofUsable(answer: (network: Network, first: bigint, last: bigint) => Value): Query {
  return (network, { hasPrefix }) => {
    if (!hasPrefix) throw fault('Not a network address');
    return network.size === 1n ? null : answer(network, ...network.usable);
  };
}

/** The usable address at a distance from this one, if there is one. */
export function usableNeighbour(network: Network, distance: bigint): Value {
  const [[first, last], address] = [network.usable, network.address + distance];
  if (network.size > 1n && address < 0n) throw fault(`failed to detect a valid IP address from ${address}`);
  return network.size > 1n && address >= first && address <= last ? network.text(address) : null;
}

function peer(network: Network): Value {
  const [first, last] = network.usable;
  if (last - first !== 1n || network.address < first || network.address > last)
    throw fault('Not a point-to-point network');
  return network.text(first + last - network.address);
}

function reverseName({ version, address }: Network): string {
  const parts = version === 4 ? fields(address, 4, 8) : fields(address, 32, 4).map((digit) => digit.toString(16));
  return `${parts.reverse().join('.')}.${version === 4 ? 'in-addr' : 'ip6'}.arpa.`;
}

function sixToFour(network: Network, { written }: Subject): Value {
  if (network.version === 6) return !isBase(network) && network.isIn('2002::/16') && written;
  const groups = fields(network.address, 2, 16).map((group) => group.toString(16).padStart(4, '0'));
  return !isBase(network) && !host(network).isIn(MULTICAST) && `2002:${groups.join(':')}::1/48`;
}

function asIpv4(network: Network, { written }: Subject): Value {
  if (network.version === 4) return written;
  return (
    network.prefix >= 96 &&
    network.isIn('::/96 ::ffff:0:0/96') &&
    new Network(4, BigInt.asUintN(32, network.address), network.prefix - 96).cidr()
  );
}

/** Each key lists the names of one query. */
const QUERY_TABLE: Readonly<Record<string, Query>> = {
  '': (network, { hasPrefix }) => (hasPrefix ? network.cidr() : network.ip),
  '6to4': sixToFour,
  'address ip': (network) => (network.version === 4 && network.size > 2n && isBase(network) ? null : network.ip),
  'address/prefix host/prefix gateway gw hostnet router': (network) =>
    (network.size <= 2n || (network.address !== network.first && network.address !== network.last)) && network.cidr(),
  bool: () => true,
  broadcast: (network) => (network.size > 2n ? network.text(network.last) : null),
  cidr: (network) => network.cidr(),
  first_usable: ofUsable((network, first) => network.text(first)),
  host: (network) => (network.size > 2n && isBase(network) ? null : network.cidr()),
  'hostmask wildcard': (network) => network.hostmask,
  int: ({ address, prefix }, { hasPrefix }) => (hasPrefix ? `${address}/${prefix}` : toInt(address)),
  'ip/prefix': withAddress((network) => network.cidr()),
  ip_netmask: withAddress((network) => `${network.ip} ${network.netmask}`),
  'ipv4 v4': asIpv4,
  'ipv6 v6': (network, { written }) =>
    network.version === 6 ? written : new Network(6, MAPPED + network.address, network.prefix + 96).cidr(),
  last_usable: ofUsable((network, _, last) => network.text(last)),
  'link-local': selecting((each) => each.isIn('169.254.0.0/16 fe80::/10')),
  'lo loopback': selecting((each) => each.isIn(LOOPBACK)),
  multicast: selecting((each) => each.isIn(MULTICAST)),
  net: (network) => (isBase(network) ? network.subnet : null),
  netmask: (network) => network.netmask,
  'network network_id': (network) => network.text(network.first),
  'network/prefix subnet': (network) => network.subnet,
  network_netmask: (network) => `${network.text(network.first)} ${network.netmask}`,
  network_wildcard: (network) => `${network.text(network.first)} ${network.hostmask}`,
  next_usable: ofUsable((network) => usableNeighbour(network, 1n)),
  peer,
  prefix: (network) => network.prefix,
  previous_usable: ofUsable((network) => usableNeighbour(network, -1n)),
  private: selecting((each) => isPrivate(each) || each.isIn(SHARED)),
  public: selecting((each) => !isPrivate(each) && !each.isIn(`${SHARED} ${MULTICAST}`)),
  range_usable: ofUsable((network, first, last) => `${network.text(first)}-${network.text(last)}`),
  revdns: reverseName,
  size: (network) => toInt(network.size),
  size_usable: ({ size }) => toInt(size > 2n ? size - 2n : (size - 1n) * 2n),
  type: (network) => (isBase(network) ? 'network' : 'address'),
  unicast: selecting((each) => !each.isIn(MULTICAST)),
  version: (network) => network.version,
  wrap: (network, { written, hasPrefix }) =>
    network.version === 4 ? written : `[${network.ip}]${hasPrefix ? `/${network.prefix}` : ''}`,
};
const QUERIES = new Map(
  Object.entries(QUERY_TABLE).flatMap(([names, query]) => names.split(' ').map((name) => [name, query] as const)),
);

/** Reads an address as text, or as an integer with or without a prefix length. */
export function readSubject(given: Value, version?: Version): Subject | undefined {
  const value = unmarked(given);
  if (!truthy(value) || (typeof value !== 'string' && !isInt(value))) return undefined;
  const text = toStr(value);
  const [, digits, prefix] = /^(\d+)(?:\/(\d+))?$/.exec(text) ?? [];
  if (digits === undefined) {
    const network = parseNetwork(text);
    return network && { network, written: text, hasPrefix: text.includes('/') };
  }
  const family = version === 6 && prefix === undefined ? 6 : BigInt(digits) >> 32n ? 6 : 4;
  const network = new Network(family, BigInt(digits), prefix === undefined ? undefined : Number(prefix));
  const fits = network.prefix <= network.bits && network.address >> 128n === 0n;
  return fits ? { network, written: network.cidr(), hasPrefix: prefix !== undefined } : undefined;
}

/** The address at an index into a network, counting from its end when negative. */
export function addressAt(network: Network, index: bigint): bigint | undefined {
  if (index >= network.size || index < -network.size) return undefined;
  return (index < 0n ? network.last + 1n : network.first) + index;
}

/** Of a list, only the true answers are kept. */
export function ipaddr(value: Value, query: Value = '', version?: Version): Value {
  if (isList(value))
    return iterate(value)
      .map((item) => ipaddr(item, query, version))
      .filter(truthy);
  const subject = readSubject(value, version);
  if (!subject || (version !== undefined && subject.network.version !== version)) return false;
  const [{ network }, name] = [subject, toStr(query)];
  const named = QUERIES.get(name);
  if (named) return named(network, subject);
  if (/^-?\d+$/.test(name)) {
    if (network.size === 1n) return subject.hasPrefix ? network.cidr() : network.ip;
    const address = addressAt(network, BigInt(name));
    return address !== undefined && network.cidr(address);
  }
  const container = parseNetwork(name);
  if (!container) throw fault(`ipaddr: unknown filter type: ${name}`);
  return container.contains(network) ? subject.written : null;
}
