import { defineModule, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, readText, runChecked, wordsOf } from '../shared/commands.ts';
import { TextFile } from '../shared/files/text-file.ts';

export default defineModule({
  name: 'community.general.locale_gen',
  summary: 'Generates and removes locales, through /etc/locale.gen.',
  notes: ['The mechanism of Ubuntu before 16.04 is not implemented.'],
  parameters: {
    properties: {
      name: { type: 'array', items: { type: 'string' }, description: 'The locales, such as `en_GB.UTF-8`.' },
      state: {
        type: 'string',
        enum: ['absent', 'present'],
        default: 'present',
        description: 'Whether they should exist.',
      },
    },
    required: ['name'],
  },
  returns: { mechanism: '`glibc`.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const [file, supported = '', { stdout }] = await Promise.all([
      TextFile.open(context, '/etc/locale.gen'),
      readText(host, '/usr/share/i18n/SUPPORTED'),
      runChecked(host, ['locale', '-a'], READ_ONLY),
    ]);
    if (file.text === undefined)
      throw new ModuleFailure(
        '/var/lib/locales/supported.d and /etc/locale.gen are missing. Is the package "locales" installed?',
      );
    const report = { name: params.name, mechanism: 'glibc', ubuntu_mode: false };
    const exists = (name: string): boolean => linesOf(stdout).map(normalise).includes(normalise(name));
    const offered = linesOf(supported).map((line) => wordsOf(line.replace(/^\s*#/, ''))[0]);
    const unknown = params.name.filter((name) => !offered.includes(name) && !exists(name));
    if (unknown.length > 0)
      throw new ModuleFailure(
        `The following locales you have entered are not available on your system: ${unknown.join(', ')}`,
        report,
      );

    const present = params.state === 'present';
    // As in Ansible, a list counts as absent as soon as one of its locales is.
    const changed = params.name.every(exists) !== present;
    if (changed && !checkMode) {
      await file.save(withLocales(file.text, params.name, present, supported));
      await runChecked(host, ['locale-gen']);
    }
    return { changed, ...report };
  },
});

/** `locale -a` spells a character set in small letters and without punctuation. */
function normalise(name: string): string {
  return name.replace(/\.[^@]+/, (charset) => charset.toLowerCase().replaceAll('-', ''));
}

/** The text of locale.gen with the locales switched on or off. One that it lacks is taken from the supported list. */
export function withLocales(text: string, names: readonly string[], present: boolean, supported: string): string {
  const entryOf = (line: string): string | undefined => {
    const [name = '', ...rest] = wordsOf(line.replace(/^#/, ''));
    return names.includes(name) && rest.length === 1 ? `${name} ${rest[0]}` : undefined;
  };
  const edited = text.replace(/^.+$/gm, (line) => (entryOf(line) ? `${present ? '' : '# '}${entryOf(line)}` : line));
  const lacking = linesOf(present ? supported : '')
    .flatMap((line) => entryOf(line) ?? [])
    .filter((entry) => !linesOf(edited).includes(entry));
  return lacking.length === 0 ? edited : `${edited.replace(/(?<=[^\n])$/, '\n')}${lacking.join('\n')}\n`;
}
