import { isList, iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit } from '../../values/limits.ts';
import { isInt, isNumeric } from '../../values/number.ts';
import { toStr, typeName } from '../../values/repr.ts';
import { truthy } from '../../values/truth.ts';
import { Tuple, type Value } from '../../values/value.ts';
import { hwaddr, parseMac } from '../addresses/hardware.ts';
import { fields, type Network, parseAddress, type Version } from '../addresses/network.ts';
import { requiringOperand } from '../addresses/operands.ts';
import { addressAt, ipaddr, readSubject, usableNeighbour } from '../addresses/queries.ts';
import {
  cidrMerge,
  expectAmount,
  expectNetwork,
  expectWrittenNetwork,
  ipsubnet,
  networkOf,
} from '../addresses/subnets.ts';
import { aliased, type Plugin, type PluginTable, pure } from '../context.ts';

const isRealList = (value: Value): boolean => isList(value) && !(value instanceof Tuple);

function checked(value: Value): Value {
  if (typeof value !== 'string' && typeof value !== 'boolean' && !isInt(value) && !isRealList(value))
    throw fault(`Unrecognized type <<class '${typeName(value)}'>> for an address filter`, value);
  return value;
}

/** For the filters that take one address, and no network or number. */
function expectAddress(value: Value, version?: Version): Network {
  const address = typeof value === 'string' ? parseAddress(value) : undefined;
  if (address && address.version === (version ?? address.version)) return address;
  throw fault(`You must pass a valid IP address; ${toStr(value)} is invalid`, value);
}

const family = (version: Version): Plugin =>
  pure('value query?', (value, query) => ipaddr(checked(value), query ?? '', version));

/** A filter that gives false for anything but an address. */
function ofNetwork(signature: string, answer: (network: Network, argument: Value) => Value): Plugin {
  return pure(signature, (value, argument = '') => {
    const network = networkOf(value);
    return network ? answer(network, argument) : false;
  });
}

/** As in Ansible, what is no address lies within anything else that is none. */
function containment(includes: (network: Network, inner: Value) => boolean): Plugin {
  return pure('value test', (outer, inner) => {
    if (outer === 0 || inner === 0) throw fault("0 is no address here. Write '0.0.0.0'.");
    const network = networkOf(outer);
    return network ? includes(network, inner) : !networkOf(inner);
  });
}

function neighbour(direction: bigint): Plugin {
  return pure('value offset', (value, offset) => {
    const [network, amount] = [networkOf(value), expectAmount(offset)];
    return network ? usableNeighbour(network, direction * amount) : false;
  });
}

function wrapMember(item: Value): Value {
  const wrapped = ipaddr(item, 'wrap');
  return truthy(wrapped) ? wrapped : item;
}

function wrap(value: Value): Value {
  if (isList(checked(value))) return iterate(value).map(wrapMember);
  if (isInt(value)) throw fault('ipwrap takes an address or a list of them');
  return ipaddr(ipaddr(value), 'wrap') || value;
}

function add(value: Value, amount: Value): string {
  const network = expectWrittenNetwork(value);
  const sum = network.address + expectAmount(amount);
  if (sum < 0n || sum >> BigInt(network.bits)) throw fault('result outside valid IP address boundary!');
  return network.text(sum);
}

function isUsableIn(network: Network, value: Value): boolean {
  const [inner, [first, last]] = [readSubject(value)?.network, network.usable];
  return inner?.version === network.version && inner.first >= first && inner.last <= last;
}

function holds(network: Network, value: Value): boolean {
  const inner = readSubject(value)?.network;
  return inner !== undefined && network.contains(inner);
}

/** The address that a host with this MAC gives itself in a network. */
function slaac(network: Network, value: Value): Value {
  const mac = parseMac(value);
  if (network.version !== 6 || mac === undefined) return false;
  return network.text(network.first + ((((mac >> 24n) << 40n) | (0xfffen << 24n) | (mac & 0xffffffn)) ^ (1n << 57n)));
}

const hexGroups = ({ address }: Network): string[] => fields(address, 8, 16).map((group) => group.toString(16));

function ipv6Form(value: Value, form: Value): string {
  const network = expectAddress(value, form === 'x509' ? 6 : undefined);
  if (form === 'compress' || (form === 'expand' && network.version === 4)) return network.ip;
  if (form !== 'expand' && form !== 'x509') throw fault(`You must pass a valid format; ${toStr(form)} is invalid`);
  if (form === 'expand' && network.isIn('::ffff:0:0/96')) return network.ip.replace('::', '0000:'.repeat(5));
  return hexGroups(network)
    .map((group) => group.padStart(form === 'expand' ? 4 : 0, '0'))
    .join(':');
}

/** An address's first bits, or with a negative amount its last, in groups that start at the first of them. */
function cut(value: Value, amount: Value): string {
  const [{ address, bits, version }, count] = [expectAddress(value), Number(expectAmount(amount))];
  const digits = address.toString(2).padStart(bits, '0');
  const [group, base, separator] = version === 4 ? [/.{1,8}/g, 10, '.'] : [/.{1,16}/g, 16, ':'];
  const groups = (count < 0 ? digits.slice(count) : digits.slice(0, count)).match(group) ?? [];
  return groups.map((each) => Number.parseInt(each, 2).toString(base)).join(separator);
}

function usableRange(value: Value): Value {
  const network = expectWrittenNetwork(value);
  const length = Number(network.size);
  checkLimit('items', length, 'The number of addresses');
  const addresses = Array.from({ length }, (_, index) => network.text(network.first + BigInt(index)));
  return new Map<Value, Value>([
    ['usable_ips', addresses],
    ['number_of_ips', length],
  ]);
}

/** As a module's parameter of the type `list` is read. */
function listOf(value: Value): Value[] {
  if (isRealList(value)) return [...iterate(value)];
  if (typeof value !== 'string' && !isNumeric(value)) throw fault(`${toStr(value)} cannot be converted to a list`);
  return toStr(value).split(',');
}

/** The address filters of ansible.utils. */
export const ADDRESS_FILTERS: PluginTable = requiringOperand({
  ...aliased('hwaddr macaddr', pure('value query?', hwaddr)),
  cidr_merge: pure('value action?', (value, action) => cidrMerge(listOf(value), action)),
  ip4_hex: pure('arg delimiter?', (value, delimiter) =>
    fields(expectAddress(value, 4).address, 4, 8)
      .map((byte) => byte.toString(16).padStart(2, '0'))
      .join(toStr(delimiter ?? '')),
  ),
  ipaddr: pure('value query? version?', (value, query, version) =>
    ipaddr(checked(value), query ?? '', version === 4 || version === 6 ? version : undefined),
  ),
  ipcut: pure('value amount', cut),
  ipmath: pure('value amount', add),
  ipsubnet: pure('value query? index?', ipsubnet),
  ipv4: family(4),
  ipv6: family(6),
  ipv6form: pure('value format', ipv6Form),
  ipwrap: pure('value', wrap),
  network_in_network: containment(holds),
  network_in_usable: containment(isUsableIn),
  next_nth_usable: neighbour(1n),
  nthhost: ofNetwork('value query?', (network, index) => {
    const address = /^-?\d+$/.test(toStr(index)) ? addressAt(network, expectAmount(index)) : undefined;
    if (address === undefined && /^-\d+$/.test(toStr(index))) throw fault('index out range for address range size!');
    return address !== undefined && network.text(address);
  }),
  previous_nth_usable: neighbour(-1n),
  reduce_on_network: pure('value network', (items, network) =>
    listOf(items).filter((item) => holds(expectNetwork(network), item)),
  ),
  slaac: ofNetwork('value query?', slaac),
  usable_range: pure('ip', usableRange),
});
