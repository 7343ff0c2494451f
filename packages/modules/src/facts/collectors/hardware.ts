import type { DataObject } from '@understudy/core';
import { linesOf } from '../../shared/commands.ts';
import type { Collector, Snapshot } from '../../shared/facts/snapshot.ts';
import { DISK_NEEDS, diskFacts } from './disks.ts';
import { lvmFacts, MOUNT_NEEDS, mountFacts } from './mounts.ts';

const DMI = '/sys/devices/virtual/dmi/id';
const DMI_NAMES = `bios_date bios_vendor bios_version board_asset_tag board_name board_serial board_vendor board_version
chassis_asset_tag chassis_serial chassis_vendor chassis_version product_name product_serial product_uuid product_version`.split(
  /\s/,
);

/** SMBIOS's types of chassis, by number. */
const FORM_FACTORS =
  `Unknown|Other|Unknown|Desktop|Low Profile Desktop|Pizza Box|Mini Tower|Tower|Portable|Laptop|Notebook
Hand Held|Docking Station|All In One|Sub Notebook|Space-saving|Lunch Box|Main Server Chassis|Expansion Chassis|Sub Chassis
Bus Expansion Chassis|Peripheral Chassis|RAID Chassis|Rack Mount Chassis|Sealed-case PC|Multi-system|CompactPCI|AdvancedTCA
Blade|Blade Enclosure|Tablet|Convertible|Detachable|IoT Gateway|Embedded PC|Mini PC|Stick PC`.split(/[|\n]/);

export const hardware: Collector = {
  needs: {
    files: [
      ...['/proc/cpuinfo', '/proc/meminfo', '/proc/uptime', '/proc/self/status'],
      ...[...DMI_NAMES, 'chassis_type', 'sys_vendor'].map((name) => `${DMI}/${name}`),
      ...DISK_NEEDS.files,
      ...MOUNT_NEEDS.files,
    ],
    paths: DISK_NEEDS.paths,
    links: DISK_NEEDS.links,
    scripts: {
      ...MOUNT_NEEDS.scripts,
      mac: '[ -d /proc ] || sysctl -n hw.memsize hw.physicalcpu hw.logicalcpu hw.model',
    },
  },
  read(snapshot) {
    if (snapshot.output('mac') !== '') return macFacts(snapshot.output('mac'));
    return {
      ...processorFacts(snapshot),
      ...memoryFacts(snapshot.file('/proc/meminfo') ?? ''),
      ...firmwareFacts(snapshot),
      ...diskFacts(snapshot),
      uptime_seconds: Number.parseInt(snapshot.file('/proc/uptime') ?? '0', 10),
      lvm: lvmFacts(snapshot),
      mounts: mountFacts(snapshot),
    };
  },
};

function macFacts(output: string): DataObject {
  const [bytes, cores, threads, model] = output.split('\n');
  const memory = Math.floor(Number(bytes) / 2 ** 20);
  return { memtotal_mb: memory, processor_cores: cores, processor_vcpus: threads, model, product_name: model };
}

function processorFacts(snapshot: Snapshot): DataObject {
  const fields = linesOf(snapshot.file('/proc/cpuinfo') ?? '').map(
    (line) => /^(.*?)\s*:\s*(.*)$/.exec(line)?.slice(1) ?? [],
  );
  const values = (...names: string[]): string[] =>
    fields.flatMap(([name = '', value = '']) => (names.includes(name) ? value : []));
  const vcpus = values('processor').length || Number(values('# processors')[0] ?? 1);
  const count = new Set(values('physical id')).size || vcpus;
  const cores = Number(values('cpu cores')[0] ?? 1);
  const threads = Math.floor(Number(values('siblings')[0] ?? cores) / cores);
  const allowed = /^Cpus_allowed:\s*(\S+)/m.exec(snapshot.file('/proc/self/status') ?? '')?.[1];
  const usable =
    allowed && [...BigInt(`0x${allowed.replaceAll(',', '')}`).toString(2)].filter((bit) => bit === '1').length;
  return {
    processor: values('processor', 'vendor_id', 'model name', 'Processor', 'cpu', 'Vendor'),
    flags: values('flags').at(-1)?.match(/\S+/g) ?? undefined,
    processor_count: count,
    processor_cores: cores,
    processor_threads_per_core: threads,
    processor_vcpus: threads * count * cores,
    // The mask also has bits for processors that could be plugged in later.
    processor_nproc: Math.min(usable || vcpus, vcpus),
  };
}

function memoryFacts(meminfo: string): DataObject {
  const megabytes = (name: string): number =>
    Math.floor(Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(meminfo)?.[1] ?? 0) / 1024);
  const [total, free] = [megabytes('MemTotal'), megabytes('MemFree')];
  const [swapTotal, swapFree] = [megabytes('SwapTotal'), megabytes('SwapFree')];
  const reclaimable = free + megabytes('Cached') + megabytes('Buffers');
  return {
    memtotal_mb: total,
    memfree_mb: free,
    swaptotal_mb: swapTotal,
    swapfree_mb: swapFree,
    memory_mb: {
      real: { total, used: total - free, free },
      nocache: { free: reclaimable, used: total - reclaimable },
      swap: { total: swapTotal, free: swapFree, used: swapTotal - swapFree, cached: megabytes('SwapCached') },
    },
  };
}

function firmwareFacts(snapshot: Snapshot): DataObject {
  const read = (name: string): string => snapshot.file(`${DMI}/${name}`) ?? 'NA';
  const chassis = read('chassis_type');
  return {
    ...Object.fromEntries(DMI_NAMES.map((name) => [name, read(name)])),
    form_factor: chassis === 'NA' ? chassis : (FORM_FACTORS[Number(chassis)] ?? `unknown (${chassis})`),
    system_vendor: read('sys_vendor'),
  };
}
