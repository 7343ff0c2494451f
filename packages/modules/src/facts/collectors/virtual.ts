import type { Collector, Snapshot } from '../../shared/facts/snapshot.ts';

const DMI = '/sys/devices/virtual/dmi/id';
const ENVIRON = '/proc/1/environ';

/** A technology, and the sign of it: a pattern in a file, or the file's mere presence. */
type Sign = readonly [technology: string, path: string, pattern?: RegExp];

/** The first sign that is seen gives the type, so containers come before the machines that they run on. */
const CONTAINER_SIGNS: readonly Sign[] = [
  ['docker', '/proc/1/cgroup', /\/docker(\/|-[0-9a-f]+\.scope)/],
  ['lxc', '/proc/1/cgroup', /\/lxc\/|\/machine\.slice\/machine-lxc/],
  ['containerd', '/proc/1/cgroup', /\/system\.slice\/containerd\.service/],
  ['lxc', ENVIRON, /container=lxc/],
  ['podman', ENVIRON, /container=podman/],
  ['container', ENVIRON, /(^|\0)container=(?!lxc|podman)./],
  ['docker', '/.dockerenv'],
];

const MACHINE_SIGNS: readonly Sign[] = [
  ['RHEV', `${DMI}/product_name`, /^RHEV Hypervisor$/],
  ['oVirt', `${DMI}/sys_vendor`, /^oVirt$/],
  ['kvm', `${DMI}/product_name`, /^(KVM|KVM Server|Bochs|AHV)$/],
  ['VMware', `${DMI}/product_name`, /^VMware/],
  ['openstack', `${DMI}/product_name`, /^OpenStack (Compute|Nova)$/],
  ['xen', `${DMI}/bios_vendor`, /^Xen$/],
  ['virtualbox', `${DMI}/bios_vendor`, /^innotek GmbH$/],
  ['kvm', `${DMI}/bios_vendor`, /^(Amazon EC2|DigitalOcean|Hetzner)$/],
  ['kvm', `${DMI}/sys_vendor`, /^(QEMU|Amazon EC2|DigitalOcean|Google|Scaleway|Nutanix)$/],
  ['KubeVirt', `${DMI}/sys_vendor`, /^KubeVirt$/],
  ['VirtualPC', `${DMI}/sys_vendor`, /^Microsoft Corporation$/],
  ['parallels', `${DMI}/sys_vendor`, /^Parallels Software International Inc\.$/],
  ['openstack', `${DMI}/sys_vendor`, /^OpenStack Foundation$/],
  ['kvm', '/proc/cpuinfo', /^model name.*(QEMU Virtual CPU|Common KVM processor)/m],
  ['uml', '/proc/cpuinfo', /^(vendor_id.*User Mode Linux|model name.*UML)/m],
];

const HOST_SIGNS: readonly Sign[] = [
  ['xen', '/proc/xen/capabilities', /control_d/],
  ['kvm', '/proc/modules', /^kvm /m],
  ['virtualbox', '/proc/modules', /^vboxdrv /m],
  ['kvm', '/dev/kvm'],
];

const SIGNS = [...CONTAINER_SIGNS, ...MACHINE_SIGNS, ...HOST_SIGNS];

function seen(snapshot: Snapshot, signs: readonly Sign[]): string[] {
  return signs
    .filter(([, path, pattern]) => (pattern ? pattern.test(snapshot.file(path) ?? '') : snapshot.exists(path)))
    .map(([technology]) => technology);
}

export const virtual: Collector = {
  needs: {
    files: [...SIGNS.flatMap(([, path, pattern]) => (pattern ? path : [])), '/run/systemd/container'],
    paths: [...SIGNS.flatMap(([, path, pattern]) => (pattern ? [] : path)), '/proc/xen'],
  },
  read(snapshot) {
    const hosts = seen(snapshot, HOST_SIGNS);
    const containers = [...seen(snapshot, CONTAINER_SIGNS), snapshot.file('/run/systemd/container') ?? []].flat();
    const xen = snapshot.exists('/proc/xen') && !hosts.includes('xen') ? ['xen'] : [];
    const guests = [...containers, ...xen, ...seen(snapshot, MACHINE_SIGNS)];
    const virtio = /^virtio /m.test(snapshot.file('/proc/modules') ?? '') ? ['virtio'] : [];
    const type = guests[0] ?? hosts[0] ?? (virtio.length > 0 ? 'kvm' : 'NA');
    return {
      virtualization_type: type,
      virtualization_role: type === 'NA' ? 'NA' : guests.length === 0 && hosts.length > 0 ? 'host' : 'guest',
      virtualization_tech_guest: [...new Set([...guests, ...(containers.length > 0 ? ['container'] : []), ...virtio])],
      virtualization_tech_host: [...new Set(hosts)],
    };
  },
};
