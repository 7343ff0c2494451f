import { defineModule } from '@understudy/core';
import { linesOf } from '../shared/commands.ts';
import { Records, SEMANAGE_PARAMETERS } from './selinux/semanage.ts';

export default defineModule({
  name: 'community.general.seport',
  summary: 'Gives network ports an SELinux type.',
  notes: ['The host needs `semanage`.'],
  parameters: {
    properties: {
      ports: { type: 'array', items: { type: 'string' }, description: 'Ports, and ranges such as `8000-8010`.' },
      proto: { type: 'string', enum: ['tcp', 'udp', 'dccp', 'sctp'], description: 'Their protocol.' },
      setype: { type: 'string', description: 'The type.' },
      local: {
        type: 'boolean',
        default: false,
        description: "Look only at what was added to the distribution's policy.",
      },
      ...SEMANAGE_PARAMETERS,
    },
    required: ['ports', 'proto', 'setype'],
  },
  returns: { ports: 'As given, like `proto`, `setype` and `state`.' },
  supportsCheckMode: true,

  async run(context) {
    const { ports, proto, setype, state, local } = context.params;
    const records = await Records.of(context, 'port');
    const all = labelsIn(await records.list('--noheading'), proto);
    const visible = local ? labelsIn(await records.list('--noheading', '--locallist'), proto) : all;
    const hasType = (port: string): boolean => visible.some((label) => label.type === setype && label.port === port);
    const stale = [...new Set(ports)].filter((port) => hasType(port) !== (state === 'present'));
    for (const port of stale) {
      const verb = all.some((label) => label.port === port) ? 'modify' : 'add';
      if (state === 'absent') await records.change('delete', ['--proto', proto], port);
      else await records.change(verb, ['--proto', proto, '--range', 's0', '--type', setype], port);
    }
    return { changed: stale.length > 0, ports, proto, setype, state };
  },
});

/** Reads lines such as `http_port_t  tcp  80, 8008-8009`. */
function labelsIn(listing: string, wantedProtocol: string): { type: string; port: string }[] {
  return linesOf(listing).flatMap((line) => {
    const [type = '', protocol, ...ports] = line.trim().split(/[\s,]+/);
    return protocol === wantedProtocol ? ports.map((port) => ({ type, port })) : [];
  });
}
