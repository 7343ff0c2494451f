import { type Data, type DataObject, describeModule, type PluginKind, type Settings, toValue } from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { defineCommand } from '../command.ts';
import { BASE_FLAGS, PLAYBOOK_DIR_FLAG, RUN_FLAGS } from '../common-flags.ts';
import { moduleData, moduleSnippet, pluginData } from '../doc/for-programs.ts';
import { modulePage } from '../doc/page.ts';
import { allPlugins, describePlugin, PLUGIN_KINDS, pluginPage, usageOf } from '../doc/plugins.ts';
import { allModules } from '../doc/reference.ts';
import { UsageError } from '../flags.ts';
import { loadLibrary } from '../library.ts';
import { asJson } from '../reporters/results.ts';
import { pathFlag, pathsFlag } from '../run-options.ts';

interface Forms {
  readonly page: string;
  readonly snippet: string;
  readonly data: DataObject;
}

export default defineCommand({
  usage: 'doc [options] NAME...',
  description: "Describes a module (built in, your own or a collection's), or a built-in filter, test or lookup.",
  flags: {
    ...BASE_FLAGS,
    ...PLAYBOOK_DIR_FLAG,
    modulePath: RUN_FLAGS.modulePath,
    list: { names: '-l --list', help: 'list the built-in ones; with a name, those of that collection' },
    type: { names: '-t --type', value: 'TYPE', help: 'module, filter, test or lookup' },
    json: { names: '-j --json', help: "print JSON, with ansible-doc's keys" },
    snippet: { names: '-s --snippet', help: 'print a task or an expression to paste' },
  },
  overrides: (args) => ({
    PLAYBOOK_DIR: pathFlag(args.last('playbookDir')),
    UNDERSTUDY_MODULE_PATH: pathsFlag(args.all('modulePath')),
  }),

  async run(args, settings, { output }) {
    const [kind, names] = [pluginKind(args.last('type')), args.positional];
    const printJson = (entries: readonly (readonly [string, Data])[]): void =>
      output.line(asJson(toValue(Object.fromEntries(entries)), 4));
    if (args.has('list')) {
      const all = kind ? allPlugins(kind) : await allModules();
      const listed = all.filter(({ name }) => names.length === 0 || names.some((each) => name.startsWith(`${each}.`)));
      if (args.has('json')) printJson(listed.map(({ name, summary }) => [name, summary]));
      else for (const { name, summary } of listed) output.line(`${name.padEnd(39)} ${summary}`);
      return 0;
    }
    if (names.length === 0) throw new UsageError(`name a ${kind ?? 'module'}, or give --list`);
    const described = await Promise.all(
      names.map(async (name) => [name, await formsOf(name, kind, settings)] as const),
    );
    if (args.has('json')) printJson(described.map(([name, { data }]) => [name, data]));
    else for (const [, { page, snippet }] of described) output.line(args.has('snippet') ? snippet : page);
    return 0;
  },
});

/** Undefined for modules. */
function pluginKind(type = 'module'): PluginKind | undefined {
  const kind = PLUGIN_KINDS.find((each) => each === type);
  if (!kind && type !== 'module') throw new UsageError(`--type is module, filter, test or lookup, not '${type}'`);
  return kind;
}

async function formsOf(name: string, kind: PluginKind | undefined, settings: Settings): Promise<Forms> {
  if (kind) {
    const plugin = describePlugin(kind, name);
    return { page: pluginPage(plugin), snippet: usageOf(plugin), data: pluginData(plugin) };
  }
  // No inventory is read: a dynamic one could be slow, or need secrets.
  const module = await describeModule(name, {
    settings,
    modules: builtinModules,
    loadLibrary,
    inventory: ['localhost,'],
  });
  return { page: modulePage(module), snippet: moduleSnippet(module), data: moduleData(module) };
}
