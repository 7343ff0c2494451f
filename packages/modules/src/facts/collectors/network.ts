import { basename, type Data, type DataObject } from '@understudy/core';
import { linesOf, wordsOf } from '../../shared/commands.ts';
import type { Collector, Snapshot } from '../../shared/facts/snapshot.ts';

const NET = '/sys/class/net';
const FILES = `address mtu operstate type speed flags bridge/bridge_id bridge/stp_state bonding/slaves bonding/mode
bonding/miimon bonding/lacp_rate bonding/primary bonding/all_slaves_active bonding_slave/perm_hwaddr`.split(/\s/);
const TYPES: Readonly<Record<string, string>> = {
  1: 'ether',
  32: 'infiniband',
  512: 'ppp',
  772: 'loopback',
  65534: 'tunnel',
};
const PROMISCUOUS = 0x100;

type Ipv4 = { address: string; broadcast: string; netmask: string; network: string; prefix: string };
type Ipv6 = { address: string; prefix: string; scope: string };
type Addressed = { ipv4?: Ipv4; ipv4_secondaries?: Ipv4[]; ipv6?: Ipv6[] };

/** One line of `ip -o addr`. An IPv4 address has a label, which is the device's name unless it is an alias. */
type Assigned =
  | {
      readonly device: string;
      readonly label: string;
      readonly secondary: boolean;
      readonly ipv4: Ipv4;
      readonly ipv6?: never;
    }
  | { readonly device: string; readonly ipv6: Ipv6; readonly ipv4?: never };

export const network: Collector = {
  needs: {
    files: FILES.map((name) => `${NET}/*/${name}`),
    paths: [`${NET}/*/brif/*`],
    links: [`${NET}/*/device`, `${NET}/*/device/driver/module`],
    // `route get` only consults the routing table. The addresses are Ansible's, so that the same route is found.
    scripts: {
      addresses: 'ip -o addr show',
      route4: 'ip -4 route get 8.8.8.8',
      route6: 'ip -6 route get 2404:6800:400a:800::1012',
      local4: 'ip -4 route show table local',
      local6: 'ip -6 route show table local',
    },
  },
  read(snapshot) {
    if (snapshot.output('addresses') === '') return {};
    const assigned = linesOf(snapshot.output('addresses')).flatMap(readAddress);
    const devices = new Map(snapshot.namesIn(NET).map((name) => [name, describeDevice(snapshot, name)]));
    const addressed = byInterface(assigned);
    const names = [...new Set([...devices.keys(), ...addressed.keys()])];
    const reachable = (script: string): string[] => [
      ...new Set([...snapshot.output(script).matchAll(/^local (\S+)/gm)].map(([, to = '']) => to)),
    ];
    return {
      interfaces: names.map((name) => name.replaceAll(':', '_')),
      ...Object.fromEntries(
        names.map((name) => [name.replaceAll(':', '_'), { ...devices.get(name), ...addressed.get(name) }]),
      ),
      default_ipv4: defaultRoute(snapshot.output('route4'), assigned, devices),
      default_ipv6: defaultRoute(snapshot.output('route6'), assigned, devices),
      all_ipv4_addresses: assigned.flatMap(({ ipv4 }) =>
        ipv4 && !ipv4.address.startsWith('127.') ? ipv4.address : [],
      ),
      all_ipv6_addresses: assigned.flatMap(({ ipv6 }) => (ipv6 && ipv6.address !== '::1' ? ipv6.address : [])),
      locally_reachable_ips: { ipv4: reachable('local4'), ipv6: reachable('local6') },
    };
  },
};

function after(words: readonly string[], keyword: string): string | undefined {
  return words.includes(keyword) ? words[words.indexOf(keyword) + 1] : undefined;
}

function readAddress(line: string): Assigned[] {
  const words = wordsOf(line.split('\\')[0] ?? '');
  const [, device = '', family, cidr = ''] = words;
  const [address = '', ownPrefix] = cidr.split('/');
  if (family === 'inet6') {
    const prefix = ownPrefix ?? after(words, 'peer')?.split('/')[1] ?? '128';
    return [{ device, ipv6: { address, prefix, scope: after(words, 'scope') ?? '' } }];
  }
  if (family !== 'inet') return [];
  const prefix = ownPrefix ?? '32';
  const mask = [0, 1, 2, 3].map((at) => (0xff00 >> Math.min(Math.max(Number(prefix) - at * 8, 0), 8)) & 0xff);
  const network = address.split('.').map((octet, at) => Number(octet) & (mask[at] ?? 0));
  const ipv4 = {
    address,
    broadcast: after(words, 'brd') ?? '',
    netmask: mask.join('.'),
    network: network.join('.'),
    prefix,
  };
  return [{ device, label: words.at(-1) ?? device, secondary: words.includes('secondary'), ipv4 }];
}

/** An alias is an interface of its own. Its device lists its address too, if that is a secondary one. */
function byInterface(assigned: readonly Assigned[]): Map<string, Addressed> {
  const interfaces = new Map<string, Addressed>();
  const named = (name: string): Addressed => {
    const entry = interfaces.get(name) ?? {};
    interfaces.set(name, entry);
    return entry;
  };
  for (const each of assigned) {
    const device = named(each.device);
    if (each.ipv6) {
      device.ipv6 = [...(device.ipv6 ?? []), each.ipv6];
      continue;
    }
    const own = named(each.label);
    if (each.secondary || own.ipv4) own.ipv4_secondaries = [...(own.ipv4_secondaries ?? []), each.ipv4];
    else own.ipv4 = each.ipv4;
    if (each.secondary && own !== device) device.ipv4_secondaries = [...(device.ipv4_secondaries ?? []), each.ipv4];
  }
  return interfaces;
}

function describeDevice(snapshot: Snapshot, device: string): DataObject {
  const folder = `${NET}/${device}`;
  const read = (name: string): string | undefined => snapshot.file(`${folder}/${name}`);
  const linked = (name: string): string | undefined => basename(snapshot.link(`${folder}/${name}`) ?? '') || undefined;
  const [address, speed] = [read('address'), read('speed')];
  const bridge = read('bridge/bridge_id') && {
    type: 'bridge',
    interfaces: snapshot.namesIn(`${folder}/brif`),
    id: read('bridge/bridge_id'),
    stp: read('bridge/stp_state') === '1',
  };
  const setting = (name: string): Data => read(`bonding/${name}`)?.split(' ')[0];
  const bond = read('bonding/mode') && {
    type: 'bonding',
    slaves: wordsOf(read('bonding/slaves') ?? ''),
    ...Object.fromEntries(['mode', 'miimon', 'lacp_rate', 'primary'].map((name) => [name, setting(name)])),
    all_slaves_active: read('bonding/primary') && setting('all_slaves_active') === '1',
  };
  return {
    device,
    macaddress: address === '00:00:00:00:00:00' ? undefined : address,
    mtu: Number(read('mtu')),
    active: read('operstate') !== 'down',
    module: linked('device/driver/module'),
    type: TYPES[read('type') ?? ''] ?? 'unknown',
    ...(bridge || bond || {}),
    perm_macaddress: read('bonding_slave/perm_hwaddr'),
    pciid: linked('device'),
    speed: speed === undefined ? undefined : Number(speed),
    promisc: (Number(read('flags')) & PROMISCUOUS) !== 0,
  };
}

function defaultRoute(
  output: string,
  assigned: readonly Assigned[],
  devices: ReadonlyMap<string, DataObject>,
): DataObject {
  const words = wordsOf(output.split('\n')[0] ?? '');
  // Such as `unreachable`, in place of the address.
  if (/^[a-z]+$/.test(words[0] ?? 'none')) return {};
  const address = after(words, 'src');
  const route = { gateway: after(words, 'via'), interface: after(words, 'dev'), address };
  const own = assigned.find(({ ipv4, ipv6 }) => (ipv4 ?? ipv6)?.address === address);
  if (own === undefined) return route;
  const { macaddress = '', mtu, type } = devices.get(own.device) ?? {};
  return { ...route, ...(own.ipv4 ?? own.ipv6), macaddress, mtu, type, alias: own.ipv6 ? undefined : own.label };
}
