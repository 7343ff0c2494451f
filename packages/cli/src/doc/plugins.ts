import { builtInPlugins, type PluginKind, suggest, UnderstudyError } from '@understudy/core';
import table from './plugin-summaries.txt';

export interface PluginDescription {
  readonly kind: PluginKind;
  readonly name: string;
  readonly summary: string;
  /** Those after the operand, if they are known. An optional one ends in `?`. */
  readonly parameters: readonly string[] | undefined;
}

export const PLUGIN_KINDS = ['filter', 'test', 'lookup'] as const;

/** The table has a section for each kind and collection. Its lines are names, a colon and their summary. */
function summaries(): Map<string, string> {
  return new Map(
    table.split('\n\n').flatMap((section) => {
      const [heading, ...lines] = section.trim().split('\n');
      return lines.flatMap((line) => {
        const [, names = '', summary = ''] = /^(.*?): (.*)/.exec(line) ?? [];
        return names.split(' ').map((name) => [`${heading}.${name}`, summary] as const);
      });
    }),
  );
}

/** In the order of their names. */
export function allPlugins(kind: PluginKind): PluginDescription[] {
  const known = summaries();
  return builtInPlugins(kind)
    .map(({ name, parameters }) => {
      const summary = known.get(`${kind} ${name}`);
      if (summary === undefined) throw new Error(`plugin-summaries.txt lacks the ${kind} ${name}`);
      return { kind, name, summary, parameters: parameters?.slice(1) };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function describePlugin(kind: PluginKind, name: string): PluginDescription {
  const all = allPlugins(kind);
  const found = all.find((each) => each.name === name || each.name.endsWith(`.${name}`));
  if (found) return found;
  const names = all.map((each) => (name.includes('.') ? each.name : shortName(each)));
  throw new UnderstudyError('failed', `There is no built-in ${kind} '${name}'`, { hint: suggest(name, names) });
}

function shortName({ name }: PluginDescription): string {
  return name.replace('ansible.builtin.', '');
}

/** How it is written in a template. */
export function usageOf(plugin: PluginDescription): string {
  const { kind, parameters = ['...'] } = plugin;
  if (kind === 'lookup') return `lookup('${shortName(plugin)}', TERM, ...)`;
  const list = parameters.map((each) => each.replace(/(.*)\?/, '[$1]')).join(', ');
  return `VALUE ${kind === 'filter' ? '|' : 'is'} ${shortName(plugin)}${list && `(${list})`}`;
}

export function pluginPage(plugin: PluginDescription): string {
  return `# ${plugin.name}\n\n${plugin.summary}\n\n    ${usageOf(plugin)}\n`;
}

/** One page for all of a kind. */
export function pluginIndex(kind: PluginKind): string {
  const rows = allPlugins(kind).map((each) => `| \`${usageOf(each).replace('|', '\\|')}\` | ${each.summary} |`);
  const lead = `The built-in ${kind}s take the arguments that Ansible's do; those in brackets may be left out. \`pnpm generate\` makes this page.`;
  return [
    `# ${kind.replace(/^./, (first) => first.toUpperCase())}s\n`,
    `${lead}\n`,
    '| Use | What it does |\n|---|---|',
    ...rows,
    '',
  ].join('\n');
}
