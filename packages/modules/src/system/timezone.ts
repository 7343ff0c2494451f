import { defineModule, type Host } from '@understudy/core';
import { READ_ONLY, runChecked, tryTool } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { type Clock, clockFailure, execute, type Setting, ZONES } from './timezone/clock.ts';
import { fileClock } from './timezone/files.ts';

const STATUS = ['timedatectl', 'status'];

export default defineModule({
  name: 'community.general.timezone',
  summary: 'Sets the time zone, and whether the hardware clock keeps UTC.',
  notes: ["The recorded cases use `timedatectl` and Debian's files. The files of other systems are not tested."],
  parameters: {
    properties: {
      name: { type: 'string', description: 'The zone, such as `Europe/Oslo`.' },
      hwclock: {
        type: 'string',
        enum: ['local', 'UTC'],
        aliases: ['rtc'],
        description: 'What the hardware clock keeps.',
      },
    },
    requiredOneOf: [['hwclock', 'name']],
  },
  returns: { diff: 'The settings that were given, `before` and `after`.', msg: 'What was done.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { name } = params;
    const [status, zone] = await Promise.all([
      tryTool(host, STATUS, READ_ONLY),
      name === undefined ? undefined : statThrough(host, `${ZONES}/${name}`),
    ]);
    if (name !== undefined && zone?.type !== 'file') throw clockFailure(`given timezone "${name}" is not available`);
    const clock = status?.rc === 0 ? systemdClock(host) : await fileClock(context, name);
    const wanted = (['name', 'hwclock'] as const).flatMap((setting) => {
      const value = params[setting];
      return value === undefined ? [] : [[setting, value] as const];
    });
    const pick = (all: Record<Setting, string>) =>
      Object.fromEntries(wanted.map(([setting]) => [setting, all[setting]]));
    const before = pick(status?.rc === 0 ? readStatus(status.stdout) : await clock.read());
    const stale = wanted.filter(([setting, value]) => before[setting] !== value);
    const diff = { before, after: Object.fromEntries(wanted) };
    if (stale.length === 0 || checkMode) return { changed: stale.length > 0, diff };

    const done: string[] = [];
    for (const [setting, value] of stale) done.push(...(await clock.set(setting, value)));
    const after = await clock.read();
    if (stale.some(([setting, value]) => after[setting] !== value))
      throw clockFailure(
        `still not desired state, though changes have made - after: ${JSON.stringify(pick(after))}`,
        done,
      );
    return { changed: true, diff, msg: done.join('\n') };
  },
});

function readStatus(status: string): Record<Setting, string> {
  const name = /^\s*Time ?zone\s*:\s*(\S+)/m.exec(status)?.[1] ?? 'n/a';
  return { name, hwclock: /^\s*RTC in local TZ\s*:\s*yes/m.test(status) ? 'local' : 'UTC' };
}

function systemdClock(host: Host): Clock {
  return {
    read: async () => readStatus((await runChecked(host, STATUS, READ_ONLY)).stdout),
    async set(setting, value) {
      const args = setting === 'name' ? ['set-timezone', value] : ['set-local-rtc', value === 'local' ? 'yes' : 'no'];
      return [await execute(host, 'timedatectl', ...args)];
    },
  };
}
