import { basename, type Data, type DataObject } from '@understudy/core';
import { linesOf, wordsOf } from '../../shared/commands.ts';
import type { Snapshot } from '../../shared/facts/snapshot.ts';
import { namesOfDevices, readUsage, USAGE_FORMAT } from '../../shared/facts/storage.ts';
import { unescapeField } from '../../shared/mount-table.ts';

/** A dead network mount makes `stat` hang, so those are asked last, when the others have answered. */
const USAGE = `set --
while read -r device point rest; do
  case $point in *\\\\*) point=$(printf "$(printf %s "$point" | sed s/%/%%/g)") ;; esac
  case $device in //* | \\\\* | *:/*) set -- "$@" "$point" ;; /*) set -- "$point" "$@" ;; esac
done </proc/mounts
[ $# = 0 ] || $limit stat -f -c '${USAGE_FORMAT}' "$@"`;

const LVM = `if has vgs && [ "$(id -u)" = 0 ]; then
  echo present
  report() { $limit "$1" --noheadings --nosuffix --units g --separator , -o "$2" | sed "s/^ */$1,/"; }
  report vgs vg_name,size,vg_free,lv_count,pv_count; report lvs lv_name,lv_size,vg_name; report pvs pv_name,pv_size,pv_free,vg_name
fi`;

export const MOUNT_NEEDS = {
  files: ['/proc/mounts', '/proc/self/mountinfo'],
  scripts: { usage: USAGE, lvm: LVM },
} as const;

export function mountFacts(snapshot: Snapshot): DataObject[] {
  const usage = new Map(linesOf(snapshot.output('usage')).map(readUsage));
  const uuids = namesOfDevices(snapshot, '/dev/disk/by-uuid');
  const details = linesOf(snapshot.file('/proc/self/mountinfo') ?? '').map(wordsOf);
  // A bind mount shows a folder other than its file system's root.
  const bound = new Set(details.flatMap(([, , , root, point = '']) => (root === '/' ? [] : unescapeField(point))));
  const mounts = linesOf(snapshot.file('/proc/mounts') ?? '').flatMap((line) => {
    const [device = '', mount = '', fstype, given, dump, passno] = wordsOf(line).map(unescapeField);
    if (!/^[/\\]|:\//.test(device) || fstype === 'none') return [];
    const options = bound.has(mount) ? `${given},bind` : given;
    const uuid = uuids.get(basename(snapshot.link(device) ?? device))?.[0] ?? 'N/A';
    return { mount, device, fstype, options, dump: Number(dump), passno: Number(passno), ...usage.get(mount), uuid };
  });
  // Of several mounts at one place, the last hides the others.
  return [...new Map(mounts.map((each) => [each.mount, each])).values()];
}

export function lvmFacts(snapshot: Snapshot): Data {
  const rows = linesOf(snapshot.output('lvm')).map((line) => line.split(','));
  const report = (tool: string, ...names: string[]): DataObject => {
    const entries = rows.filter(([first]) => first === tool);
    const named = (values: string[]): DataObject => Object.fromEntries(names.map((name, at) => [name, values[at]]));
    return Object.fromEntries(entries.map(([, name, ...values]) => [name, named(values)]));
  };
  if (rows.length === 0) return 'N/A';
  return {
    lvs: report('lvs', 'size_g', 'vg'),
    vgs: report('vgs', 'size_g', 'free_g', 'num_lvs', 'num_pvs'),
    pvs: report('pvs', 'size_g', 'free_g', 'vg'),
  };
}
