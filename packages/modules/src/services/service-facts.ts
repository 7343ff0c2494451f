import { defineModule, type Host } from '@understudy/core';
import { linesOf, READ_ONLY, tryTool, wordsOf } from '../shared/commands.ts';
import { Systemctl } from './systemctl.ts';

type Service = { readonly name: string; readonly state: string; readonly status?: string; readonly source: string };

const BAD_STATES = ['not-found', 'masked', 'failed'];

export default defineModule({
  name: 'ansible.builtin.service_facts',
  summary: "Lists the host's services as the fact `services`.",
  parameters: { properties: {} },
  returns: { ansible_facts: '`services`: the name, state, status and source of each service, by its name.' },
  supportsCheckMode: true,
  kind: 'facts',

  async run({ host }) {
    const [systemd, chkconfig, openrc] = await Promise.all([
      host.stat('/run/systemd/system'),
      host.which('chkconfig'),
      host.which('rc-status'),
    ]);
    const found = await Promise.all([
      openrc ? openRcServices(host) : chkconfig ? [] : scriptServices(host),
      systemd ? units(host) : [],
    ]);
    const services = found.flat();
    if (services.length === 0) {
      const msg = 'Failed to find any services. This can be due to privileges or some other configuration issue.';
      return { changed: false, skipped: true, msg };
    }
    return {
      changed: false,
      ansible_facts: { services: Object.fromEntries(services.map((each) => [each.name, each])) },
    };
  },
});

async function scriptServices(host: Host): Promise<Service[]> {
  const result = await tryTool(host, ['service', '--status-all'], { ...READ_ONLY, isolated: true });
  const lines = (result?.stdout ?? '').matchAll(/^\s*\[ ([-+]) \]\s+(.+)$/gm);
  return [...lines].map(([, sign, name = '']) => ({
    name,
    state: sign === '+' ? 'running' : 'stopped',
    source: 'sysv',
  }));
}

async function openRcServices(host: Host): Promise<Service[]> {
  const result = await tryTool(host, ['rc-status', '--servicelist', '--nocolor'], READ_ONLY);
  const lines = (result?.stdout ?? '').matchAll(/^\s*(\S+)\s+\[\s*([a-z]+)/gm);
  return [...lines].map(([, name = '', state = '']) => ({ name, state, source: 'openrc' }));
}

async function units(host: Host): Promise<Service[]> {
  const systemctl = new Systemctl(host);
  const list = async (verb: string): Promise<string[][]> => {
    const { stdout } = await systemctl.ask(verb, '--no-pager', '--no-legend', '--plain', '--type', 'service', '--all');
    return linesOf(stdout).map(wordsOf);
  };
  const [loaded, files] = await Promise.all([list('list-units'), list('list-unit-files')]);
  const statuses = new Map(files.map(([name = '', status = 'unknown']) => [name, status]));
  const services = loaded.map(([name = '', ...columns]): Service => {
    const status = BAD_STATES.find((bad) => columns.slice(0, 3).includes(bad)) ?? statuses.get(name) ?? columns[1];
    return { name, state: columns[2] === 'running' ? 'running' : 'stopped', status, source: 'systemd' };
  });
  const others = [...statuses].filter(([name]) => !services.some((service) => service.name === name));
  // A template has no state, and systemctl refuses to be asked for one.
  const askable = others.map(([name]) => name).filter((name) => !name.endsWith('@.service'));
  const states = askable.length > 0 ? linesOf((await systemctl.ask('is-active', '--', ...askable)).stdout) : [];
  const stateOf = (name: string): string => states[askable.indexOf(name)] ?? 'unknown';
  return [...services, ...others.map(([name, status]) => ({ name, state: stateOf(name), status, source: 'systemd' }))];
}
