import { describeModule } from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { defineCommand } from '../command.ts';
import { BASE_FLAGS, PLAYBOOK_DIR_FLAG, RUN_FLAGS } from '../common-flags.ts';
import { modulePage } from '../doc/page.ts';
import { allModules } from '../doc/reference.ts';
import { UsageError } from '../flags.ts';
import { loadLibrary } from '../library.ts';
import { pathFlag, pathsFlag } from '../run-options.ts';

export default defineCommand({
  usage: 'doc [options] MODULE...',
  description: "Shows a module's parameters and result: a built-in one, one of your own, or a collection's.",
  flags: {
    ...BASE_FLAGS,
    ...PLAYBOOK_DIR_FLAG,
    modulePath: RUN_FLAGS.modulePath,
    list: { names: '-l --list', help: 'list the built-in modules' },
  },
  overrides: (args) => ({
    PLAYBOOK_DIR: pathFlag(args.last('playbookDir')),
    UNDERSTUDY_MODULE_PATH: pathsFlag(args.all('modulePath')),
  }),

  async run(args, settings, { output }) {
    if (args.has('list'))
      for (const { name, summary } of await allModules()) output.line(`${name.padEnd(39)} ${summary}`);
    else if (args.positional.length === 0) throw new UsageError('name a module, or give --list');
    // No inventory is read: a dynamic one could be slow, or need secrets.
    const options = { settings, modules: builtinModules, loadLibrary, inventory: ['localhost,'] };
    for (const name of args.positional) output.line(modulePage(await describeModule(name, options)));
    return 0;
  },
});
