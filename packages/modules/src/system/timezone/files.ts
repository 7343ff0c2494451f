import { type Host, type ModuleContext, unlessRefused } from '@understudy/core';
import { readText } from '../../shared/commands.ts';
import { TextFile } from '../../shared/files/text-file.ts';
import { type Clock, execute, ZONES } from './clock.ts';

const LOCALTIME = '/etc/localtime';
const SYSCONFIG = '/etc/sysconfig/clock';

/** One line of a file, whose pattern captures the value. */
interface Line {
  readonly path: string;
  readonly pattern: RegExp;
  format(value: string): string;
}

interface Layout {
  readonly zone: Line;
  readonly utc: Line;
  /** The commands that put a zone into effect. */
  apply(name: string): [string, ...string[]][];
}

const utcLine = (path: string): Line => ({
  path,
  pattern: /^UTC\s*=\s*(\S+).*\n?/gm,
  format: (value) => `UTC=${value}\n`,
});
const TIMEZONE_FILE: Line = { path: '/etc/timezone', pattern: /^(\S+).*\n?/gm, format: (name) => `${name}\n` };

async function layoutOf(host: Host): Promise<Layout> {
  const [debian, alpine, updater, localtime, sysconfig, suse] = await Promise.all([
    host.which('dpkg-reconfigure'),
    host.which('setup-timezone'),
    host.which('tzdata-update'),
    host.stat(LOCALTIME),
    readText(host, SYSCONFIG),
    host.which('zypper'),
  ]);
  const link = (name: string): [string, ...string[]] => ['ln', '-sf', `${ZONES}/${name}`, LOCALTIME];
  if (debian) {
    const apply: Layout['apply'] = (name) => [
      link(name),
      ['dpkg-reconfigure', '--frontend', 'noninteractive', 'tzdata'],
    ];
    return { zone: TIMEZONE_FILE, utc: utcLine('/etc/default/rcS'), apply };
  }
  if (alpine)
    return {
      zone: TIMEZONE_FILE,
      utc: utcLine('/etc/conf.d/hwclock'),
      apply: (name) => [['setup-timezone', '-z', name]],
    };
  const key = (sysconfig === undefined ? suse : /^TIMEZONE\s*=/m.test(sysconfig)) ? 'TIMEZONE' : 'ZONE';
  return {
    zone: {
      path: SYSCONFIG,
      pattern: new RegExp(`^${key}\\s*=\\s*"?([^"\\s]+).*\\n?`, 'gm'),
      format: (name) => `${key}="${name}"\n`,
    },
    utc: utcLine(SYSCONFIG),
    apply(name) {
      if (localtime?.type === 'link') return [link(name)];
      return [updater ? ['tzdata-update'] : ['cp', '--remove-destination', `${ZONES}/${name}`, LOCALTIME]];
    },
  };
}

/** The clock of a host without systemd, whose settings are in its distribution's files. */
export async function fileClock(context: ModuleContext, wanted: string | undefined): Promise<Clock> {
  const { host } = context;
  const layout = await layoutOf(host);
  const valueIn = async ({ path, pattern }: Line): Promise<string | undefined> =>
    [...((await readText(host, path)) ?? '').matchAll(pattern)][0]?.[1];
  const write = async ({ path, pattern, format }: Line, value: string): Promise<string> => {
    const file = await TextFile.open(context, path);
    const text = file.text ?? '';
    const old = [...text.matchAll(pattern)];
    const at = old[0]?.index ?? 0;
    await file.save(text.slice(0, at) + format(value) + text.slice(at).replace(pattern, ''));
    return `Added 1 line and deleted ${old.length} line(s) on ${path}`;
  };
  return {
    async read() {
      const [zone = 'n/a', utc = 'yes'] = await Promise.all([valueIn(layout.zone), valueIn(layout.utc)]);
      const name = zone === wanted ? await zoneInEffect(host, zone) : zone;
      return { name, hwclock: /^(yes|true|on|1)$/i.test(utc) ? 'UTC' : 'local' };
    },
    async set(setting, value) {
      if (setting === 'hwclock') {
        const edited = await write(layout.utc, value === 'UTC' ? 'yes' : 'no');
        return [edited, await execute(host, 'hwclock', '--systohc', value === 'UTC' ? '--utc' : '--localtime')];
      }
      const edited = await write(layout.zone, value);
      for (const argv of layout.apply(value)) await execute(host, ...argv);
      return [edited];
    },
  };
}

/** The file that names a zone may disagree with /etc/localtime, which is what counts. */
async function zoneInEffect(host: Host, named: string): Promise<string> {
  const [info, actual, expected] = await Promise.all([
    host.stat(LOCALTIME),
    unlessRefused(host.readFile(LOCALTIME)),
    host.readFile(`${ZONES}/${named}`),
  ]);
  if (actual === undefined) return 'n/a';
  const linked = /\/(?:usr\/share|etc)\/zoneinfo\/(.+)/.exec(info?.linkTarget ?? '')?.[1];
  return linked ?? (expected?.equals(actual) ? named : 'n/a');
}
