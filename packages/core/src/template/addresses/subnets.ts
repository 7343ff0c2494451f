import { parseInteger } from '../../values/convert.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { optional } from '../../values/signature.ts';
import type { Value } from '../../values/value.ts';
import { Network, parseNetwork } from './network.ts';
import { readSubject } from './queries.ts';

function refuseNetwork(value: Value): never {
  throw fault(`You must pass a valid IP address or network; ${toStr(value)} is invalid`);
}

export function expectNetwork(value: Value): Network {
  return readSubject(value)?.network ?? refuseNetwork(value);
}

/** For the filters that read their operand as text, so that 0 is an address too. */
export function networkOf(value: Value): Network | undefined {
  return readSubject(value === 0 ? '0' : value)?.network;
}

/** For the filters that take no number for an address. */
export function expectWrittenNetwork(value: Value): Network {
  return parseNetwork(toStr(value)) ?? refuseNetwork(value);
}

export function expectAmount(value: Value): bigint {
  const amount = typeof value === 'boolean' ? Number(value) : parseInteger(toStr(value));
  if (amount === undefined) throw fault(`You must pass an integer; ${toStr(value)} is not a valid integer`);
  return BigInt(amount);
}

/** Divides a network, finds one that holds an address, or numbers a subnet within a larger one. */
export function ipsubnet(value: Value, query: Value = '', index?: Value): Value {
  const [network, position] = [networkOf(value), optional(index, expectAmount)];
  if (!network) return false;
  if (query === '' || query === null) return network.subnet;
  if (!/^\d+$/.test(toStr(query))) return numberWithin(network, expectNetwork(query));
  const prefix = Number(expectAmount(query));
  if (prefix > network.bits) return false;
  return network.size > 1n ? divide(network, prefix, position) : enclose(network, prefix, position ?? 0n);
}

function divide(network: Network, prefix: number, position: bigint | undefined): Value {
  if (prefix < network.prefix && position !== undefined)
    return position === 0n && network.withPrefix(prefix, network.first).cidr();
  if (prefix < network.prefix)
    throw fault('Requested subnet size of a network must be smaller than the network itself');
  const count = 1n << BigInt(prefix - network.prefix);
  if (position === undefined) return String(count);
  const start = network.first + (position < 0n ? position + count : position) * network.withPrefix(prefix).size;
  return position < count && position >= -count && network.withPrefix(prefix, start).subnet;
}

/** The networks around an address, from the one with this prefix down to the smallest, are numbered. */
function enclose(host: Network, prefix: number, position: bigint): Value {
  const chosen = (position < 0n ? host.bits : prefix) + Number(position);
  if (chosen < prefix || chosen >= host.bits) throw fault('The index is beyond the networks that hold this address');
  return host.withPrefix(chosen).subnet;
}

function numberWithin(inner: Network, outer: Network): string {
  if (!outer.contains(inner)) throw fault(`${inner.subnet} is not in the subnet ${outer.subnet}`);
  return String((inner.first - outer.first) / inner.size + 1n);
}

export function cidrMerge(given: readonly Value[], action: Value = 'merge'): Value {
  const networks = given.map(expectWrittenNetwork);
  networks.sort((a, b) => a.version - b.version || Number(a.first - b.first) || a.prefix - b.prefix);
  // A network that is joined with no other keeps its address.
  if (action === 'merge') return merged(networks).map((network) => network.cidr());
  if (action !== 'span') throw fault(`cidr_merge: invalid action '${toStr(action)}'`);
  let [span] = networks;
  if (networks.some(({ version }) => version !== span?.version))
    throw fault('cidr_merge: IPv4 and IPv6 cannot be mixed');
  for (const network of networks) while (span && !span.contains(network)) span = span.withPrefix(span.prefix - 1);
  return (networks.length === 1 ? span?.cidr() : span?.subnet) ?? null;
}

function merged(sorted: readonly Network[]): Network[] {
  const result: Network[] = [];
  for (let network of sorted) {
    if (result.at(-1)?.contains(network)) continue;
    for (
      let last = result.at(-1);
      last?.prefix === network.prefix && last.withPrefix(last.prefix - 1).contains(network);
      last = result.at(-1)
    ) {
      network = new Network(last.version, last.first, last.prefix - 1);
      result.pop();
    }
    result.push(network);
  }
  return result;
}
