import { splitPort } from '../host-names.ts';
import type { Source } from './source.ts';

const RANGE_WITHOUT_END = /\[\w*:\]/;

/** Host names with commas between them. They may have ranges only if `advanced_host_list` is enabled. */
export function readHostList(list: string, source: Source): void {
  const { inventory, services } = source;
  const takesRanges = services.settings.get('INVENTORY_ENABLED').some((name) => name.endsWith('advanced_host_list'));
  const entries = list.split(',').map((each) => each.trim());
  for (const entry of entries.filter(Boolean)) {
    const { name, port } = splitPort(entry);
    const isUnfinished = takesRanges && RANGE_WITHOUT_END.test(name);
    if (isUnfinished)
      services.say?.('Unable to parse address from hostname, leaving unchanged: host range must specify end value', 3);
    if (takesRanges && !isUnfinished) source.hosts(entry, inventory.ungrouped);
    else source.host(name, inventory.ungrouped, port);
  }
}
