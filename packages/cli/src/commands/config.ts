import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import {
  dumpYaml,
  isSecret,
  SETTINGS,
  type SettingName,
  Settings,
  toStr,
  toValue,
  UnderstudyError,
} from '@understudy/core';
import { defineCommand } from '../command.ts';
import { BASE_FLAGS } from '../common-flags.ts';
import { UsageError } from '../flags.ts';
import type { Output } from '../output.ts';
import { asJson } from '../reporters/results.ts';

export default defineCommand({
  usage: 'config list|dump|view [options]',
  description: 'Shows where each setting can be made (list), its value (dump), or the ansible.cfg in use (view).',
  flags: {
    ...BASE_FLAGS,
    config: { names: '-c --config', value: 'FILE', help: 'use this ansible.cfg' },
    onlyChanged: { names: '--only-changed --changed-only', help: 'leave out the defaults' },
    format: { names: '-f --format', value: 'FORMAT', help: 'display, json or yaml' },
    type: { names: '-t --type', value: 'TYPE', help: 'base or all, which are the same here' },
  },
  configFile: (args) => args.last('config'),

  async run(args, settings, { output }) {
    const [action] = args.positional;
    if (action === 'view') return view(settings, output);
    if (action !== 'dump' && action !== 'list') throw new UsageError("choose an action: 'list', 'dump' or 'view'");
    if (!['base', 'all'].includes(args.last('type') ?? 'base'))
      throw new UsageError('Understudy has no settings for each plugin: --type is base or all');
    if (action === 'list') return list(args.last('format') === 'json', output);
    const names = (Object.keys(SETTINGS) as SettingName[]).filter(
      (name) => !args.has('onlyChanged') || settings.isSet(name),
    );
    const rows = names.map((name) => ({
      name: String(name),
      origin: settings.source(name),
      value: shown(name, settings),
    }));
    rows.push({ name: 'CONFIG_FILE', origin: '', value: settings.file });
    dump(
      rows.sort((a, b) => (a.name < b.name ? -1 : 1)),
      args.last('format') ?? 'display',
      output,
    );
    return 0;
  },
});

type Row = { readonly name: string; readonly origin: string; readonly value: ReturnType<Settings['lookup']> };

function shown(name: SettingName, settings: Settings): Row['value'] {
  return isSecret(name) && settings.isSet(name) ? '********' : settings.get(name);
}

function dump(rows: readonly Row[], format: string, output: Output): void {
  const data = toValue(rows.map((row) => ({ ...row, value: row.value ?? null })));
  if (format === 'json') output.line(asJson(data, 4));
  else if (format === 'yaml') output.raw(dumpYaml(data));
  else if (format !== 'display') throw new UsageError(`--format is display, json or yaml, not '${format}'`);
  else
    for (const { name, origin, value } of rows)
      output.line(`${name}(${origin}) = ${toStr(toValue(value))}`, origin === 'default' ? 'green' : 'yellow');
}

function list(isJson: boolean, output: Output): number {
  const defaults = new Settings(
    { cwd: '/', environment: { HOME: process.env.HOME, ANSIBLE_CONFIG: devNull } },
    {},
    () => {},
  );
  const entries = Object.entries(SETTINGS).map(([name, { type, ini, env }]) => {
    const places = ini.map((place) => ({ section: place.replace(/\.[^.]*$/, ''), key: place.replace(/.*\./, '') }));
    return [
      name,
      { type, default: defaults.lookup(name) ?? null, ini: places, env: env.map((each) => ({ name: each })) },
    ];
  });
  const data = toValue(Object.fromEntries(entries));
  output.line(isJson ? asJson(data, 4) : dumpYaml(data));
  return 0;
}

function view({ file }: Settings, output: Output): number {
  if (file === undefined) throw new UnderstudyError('failed', 'Invalid or no config file was supplied');
  output.raw(readFileSync(file));
  return 0;
}
