import type { DataObject } from '@understudy/core';
import type { Snapshot } from '../../shared/facts/snapshot.ts';
import { grouped, type Names, namesOfDevices } from '../../shared/facts/storage.ts';

const BLOCK = '/sys/block';
const LINK_FOLDERS = { ids: '/dev/disk/by-id', uuids: '/dev/disk/by-uuid', labels: '/dev/disk/by-label' } as const;
const DISK_FILES = `size removable dm/name */start */size queue/rotational queue/scheduler queue/discard_granularity
queue/logical_block_size device/vendor device/model device/serial device/sas_address device/sas_device_handle`.split(
  /\s/,
);

export const DISK_NEEDS = {
  // `*/size` alone would also reach through `subsystem` and `device` into other folders.
  files: DISK_FILES.map((name) => `${BLOCK}/*/${name.replace('*', '*[0-9]')}`),
  paths: [`${BLOCK}/*/holders/*`, `${BLOCK}/*/*[0-9]/holders/*`, `${BLOCK}/*/slaves/*`],
  links: [...Object.values(LINK_FOLDERS).map((folder) => `${folder}/*`), '/dev/mapper/*'],
} as const;

export function diskFacts(snapshot: Snapshot): DataObject {
  const disks = snapshot.namesIn(BLOCK);
  const links: Readonly<Record<string, Names>> = {
    ...Object.fromEntries(
      Object.entries(LINK_FOLDERS).map(([kind, folder]) => [kind, namesOfDevices(snapshot, folder)]),
    ),
    masters: grouped(
      disks.flatMap((disk) => snapshot.namesIn(`${BLOCK}/${disk}/slaves`).map((slave) => [slave, disk] as const)),
    ),
  };
  const byKind = (value: (names: Names) => DataObject | readonly string[]): DataObject =>
    Object.fromEntries(Object.entries(links).map(([kind, names]) => [kind, value(names)]));
  const linksOf = (device: string): DataObject => byKind((names) => names.get(device) ?? []);

  const describeDisk = (disk: string): DataObject => {
    const folder = `${BLOCK}/${disk}`;
    const read = (name: string): string | null => snapshot.file(`${folder}/${name}`) ?? null;
    const sectorsize = read('queue/logical_block_size') ?? '512';
    const partitions = snapshot
      .namesIn(folder)
      .filter((name) => name.startsWith(disk) && read(`${name}/start`) !== null);
    const describePartition = (name: string): DataObject => ({
      links: linksOf(name),
      start: read(`${name}/start`),
      ...extent(snapshot, `${folder}/${name}`),
      sectorsize: 512,
      uuid: links.uuids?.get(name)?.[0] ?? null,
    });
    return {
      virtual: 1,
      links: linksOf(disk),
      ...Object.fromEntries(
        ['vendor', 'model', 'sas_address', 'sas_device_handle'].map((name) => [name, read(`device/${name}`)]),
      ),
      serial: read('device/serial') ?? undefined,
      removable: read('removable'),
      support_discard: read('queue/discard_granularity'),
      partitions: Object.fromEntries(partitions.map((name) => [name, describePartition(name)])),
      rotational: read('queue/rotational'),
      scheduler_mode: /\[(.*)\]/.exec(read('queue/scheduler') ?? '')?.[1] ?? '',
      sectorsize,
      host: '',
      wwn: links.ids
        ?.get(disk)
        ?.find((id) => id.startsWith('wwn-'))
        ?.slice(4),
      ...extent(snapshot, folder),
    };
  };
  return {
    devices: Object.fromEntries(disks.map((disk) => [disk, describeDisk(disk)])),
    device_links: byKind((names) => Object.fromEntries(names)),
  };
}

/** What disks and partitions both have. The kernel counts their size in units of 512 bytes. */
function extent(snapshot: Snapshot, folder: string): DataObject {
  const sectors = snapshot.file(`${folder}/size`) ?? '0';
  const bytes = Number(sectors) * 512;
  const power = Math.max(Math.floor(Math.log2(bytes) / 10), 0);
  return {
    sectors,
    size: `${(bytes / 1024 ** power).toFixed(2)} ${['Bytes', 'KB', 'MB', 'GB', 'TB', 'PB', 'EB'][power]}`,
    holders: snapshot.namesIn(`${folder}/holders`).map((name) => snapshot.file(`${BLOCK}/${name}/dm/name`) ?? name),
  };
}
