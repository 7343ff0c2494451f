import { isList, iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { toStr } from '../../values/repr.ts';
import { expectText } from '../../values/signature.ts';
import { Tuple, type Value } from '../../values/value.ts';
import { isPrivate, LOOPBACK, MULTICAST, Network, parseAddress, parseNetwork, SHARED } from '../addresses/network.ts';
import { requiringOperand } from '../addresses/operands.ts';
import { contextual, type Plugin, type PluginTable, pure } from '../context.ts';

const MAC = /^(?:[\da-f]{2}([:-]?)[\da-f]{2}(?:\1[\da-f]{2}){4}|(?:[\da-f]{4}\.){2}[\da-f]{4})$/i;
const RESERVED = '240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9';

/** These tests, like Python's `ipaddress`, take no network whose host bits are set. */
function strictNetwork(value: Value): Network | undefined {
  const network = parseNetwork(toStr(value));
  return network?.address === network?.first ? network : undefined;
}

function within(inner: Value, outer: Value): boolean {
  const [a, b] = [strictNetwork(inner), strictNetwork(outer)];
  return a !== undefined && b?.contains(a) === true;
}

function countHolding(value: Value, networks: Value): number {
  if (!isList(networks) || networks instanceof Tuple) throw fault('The networks must be a list', networks);
  return iterate(networks).filter((network) => within(value, network)).length;
}

function ofAddress(holds: (host: Network) => boolean): Plugin {
  return pure('ip', (value) => {
    const host = parseAddress(toStr(value));
    return host !== undefined && holds(host);
  });
}

/** An IPv4 address inside IPv6 is judged as itself. */
const ofKind = (holds: (host: Network) => boolean): Plugin =>
  ofAddress((host) => holds(host.isIn('::ffff:0:0/96') ? new Network(4, BigInt.asUintN(32, host.address)) : host));
const ofMask = (shape: RegExp): Plugin =>
  ofAddress(({ version, address }) => version === 4 && shape.test(address.toString(2).padStart(32, '0')));

async function resolves(name: string): Promise<boolean> {
  const dns = await import('node:dns/promises');
  const asked: Promise<unknown> = parseAddress(name) ? dns.reverse(name) : dns.lookup(name);
  return asked.then(
    () => true,
    () => false,
  );
}

/** The address tests of ansible.utils. */
export const ADDRESS_TESTS: PluginTable = requiringOperand({
  in_any_network: pure('ip networks', (value, networks) => countHolding(value, networks) > 0),
  in_network: pure('ip network', within),
  in_one_network: pure('ip networks', (value, networks) => countHolding(value, networks) === 1),
  ip: pure('ip', (value) => strictNetwork(value) !== undefined),
  ip_address: ofAddress(() => true),
  ipv4: pure('ip', (value) => strictNetwork(value)?.version === 4),
  ipv4_address: ofAddress(({ version }) => version === 4),
  ipv4_hostmask: ofMask(/^0*1*$/),
  ipv4_netmask: ofMask(/^1*0*$/),
  ipv6: pure('ip', (value) => strictNetwork(value)?.version === 6),
  ipv6_address: ofAddress(({ version }) => version === 6),
  ipv6_ipv4_mapped: ofAddress((host) => host.isIn('::ffff:0:0/96')),
  ipv6_sixtofour: ofAddress((host) => host.isIn('2002::/16')),
  ipv6_teredo: ofAddress((host) => host.isIn('2001::/32')),
  loopback: ofKind((host) => host.isIn(LOOPBACK)),
  mac: pure('mac', (value) => MAC.test(expectText(value))),
  multicast: ofKind((host) => host.isIn(MULTICAST)),
  private: ofKind(isPrivate),
  public: ofKind((host) => !isPrivate(host) && !host.isIn(SHARED)),
  reserved: ofKind((host) => host.isIn(RESERVED)),
  resolvable: contextual('host', (context, name) =>
    context.outside.once(`resolvable ${toStr(name)}`, () => resolves(toStr(name))),
  ),
  subnet_of: pure('network_a network_b', within),
  supernet_of: pure('network_a network_b', (outer, inner) => within(inner, outer)),
  unspecified: ofKind(({ address }) => address === 0n),
});
