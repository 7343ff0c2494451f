import { type DataObject, defineModule, type Host, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, runTool, wordsOf } from '../shared/commands.ts';

export default defineModule({
  name: 'ansible.posix.firewalld_info',
  summary: 'Reports what the zones of a running firewalld allow.',
  notes: ['It uses `firewall-cmd`, which sorts some lists that Ansible gives in the order of their making.'],
  parameters: {
    properties: {
      active_zones: {
        type: 'boolean',
        default: false,
        description: 'Only the zones that have an interface or a source.',
      },
      zones: { type: 'array', items: { type: 'string' }, description: 'Only these zones.' },
    },
  },
  returns: {
    firewalld_info: 'The `version`, the `default_zone`, and the settings of the `zones`.',
    collected_zones: 'The names of those zones.',
    undefined_zones: 'Those that were asked for and do not exist.',
    active_zones: 'As given.',
  },
  supportsCheckMode: true,
  kind: 'facts',

  async run({ params: { active_zones, zones = [] }, host, controller }) {
    const [version, defaultZone, listing, active] = await Promise.all([
      ask(host, '--version'),
      ask(host, '--get-default-zone'),
      ask(host, '--list-all-zones'),
      active_zones ? ask(host, '--get-active-zones') : '',
    ]);
    const known = zonesIn(listing);
    const collected = active_zones
      ? zonesIn(active).flatMap(({ name }) => known.filter((zone) => zone.name === name))
      : known.filter(({ name }) => zones.length === 0 || zones.includes(name));
    const unknown = active_zones ? [] : [...new Set(zones)].filter((zone) => !known.some(({ name }) => name === zone));
    if (unknown.length > 0)
      controller.warn(`Please note: zone:(${unknown}) have been ignored in the gathering process.`);
    const settings = Object.fromEntries(collected.map(({ name, fields }) => [name, settingsOf(fields)]));
    return {
      changed: false,
      active_zones,
      collected_zones: collected.map(({ name }) => name),
      undefined_zones: unknown,
      firewalld_info: { version, default_zone: defaultZone, zones: settings },
    };
  },
});

async function ask(host: Host, question: string): Promise<string> {
  const { rc, stdout, stderr } = await runTool(host, ['firewall-cmd', question], READ_ONLY);
  if (rc === 0) return stdout.trim();
  throw new ModuleFailure(`Unable to gather firewalld settings. (Error: ${(stderr || stdout).trim()})`);
}

interface Zone {
  readonly name: string;
  readonly fields: ReadonlyMap<string, string>;
}

/** A zone's name starts a line. Its fields are indented by spaces, and their further lines by a tab. */
function zonesIn(listing: string): Zone[] {
  return listing.split(/\n(?=\S)/).map((block) => {
    const [title = ''] = block.split('\n');
    const fields = [...block.matchAll(/^ +([\w -]+):(.*(?:\n\t.*)*)/gm)];
    return {
      name: wordsOf(title)[0] ?? '',
      fields: new Map(fields.map(([, name = '', value = '']) => [name, value.trim()])),
    };
  });
}

function settingsOf(fields: Zone['fields']): DataObject {
  const words = (name: string): string[] => wordsOf(fields.get(name) ?? '');
  const ports = (name: string): string[][] => words(name).map((port) => port.split('/'));
  const forwarding = (rule: string): string[] =>
    /^port=(.*):proto=(.*):toport=(.*):toaddr=(.*)$/.exec(rule)?.slice(1) ?? [];
  return {
    target: fields.get('target'),
    icmp_block_inversion: fields.get('icmp-block-inversion') === 'yes',
    interfaces: words('interfaces'),
    sources: words('sources'),
    services: words('services'),
    ports: ports('ports'),
    protocols: words('protocols'),
    masquerade: fields.get('masquerade') === 'yes',
    forward_ports: words('forward-ports').map(forwarding),
    source_ports: ports('source-ports'),
    icmp_blocks: words('icmp-blocks'),
    rich_rules: linesOf(fields.get('rich rules') ?? '').map((rule) => rule.trim()),
    forward: fields.has('forward') ? fields.get('forward') === 'yes' : undefined,
  };
}
