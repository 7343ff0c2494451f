import { listPlaybooks, readInventory, type Settings, UnderstudyError } from '@understudy/core';
import { builtinModules } from '@understudy/modules';
import { type Command, defineCommand } from '../command.ts';
import { BASE_FLAGS } from '../common-flags.ts';
import { Arguments, type Flags, UsageError } from '../flags.ts';
import { loadLibrary } from '../library.ts';

type Commands = ReadonlyMap<string, readonly [summary: string, load: () => Promise<{ default: Command }>]>;

/** Each asks `completion --after` for the words, and falls back on the names of files. */
const SCRIPTS: Readonly<Record<string, string>> = {
  bash: `_understudy() {
  mapfile -t COMPREPLY < <(understudy completion --after -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _understudy understudy`,
  zsh: `#compdef understudy
_understudy() {
  local -a found=(\${(f)"$(understudy completion --after -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if ((\${#found})); then compadd -a found; else _files; fi
}
compdef _understudy understudy`,
  fish: `function __understudy_words
  set -l current (commandline -ct)
  understudy completion --after -- (commandline -opc)[2..-1] "$current" 2>/dev/null
  or __fish_complete_path "$current"
end
complete -c understudy -f -a '(__understudy_words)'`,
};

export function completionFor(commands: Commands): Command {
  return defineCommand({
    usage: 'completion bash|zsh|fish',
    description:
      'Prints the script that completes commands, flags, tags and hosts. In bash: source <(understudy completion bash)',
    flags: {
      ...BASE_FLAGS,
      after: { names: '--after', help: 'for those scripts: complete the last of the words that follow' },
    },

    async run(args, settings, { output }) {
      if (args.has('after')) {
        const found = await complete(args.positional, commands, settings);
        for (const word of found) output.line(word);
        return found.length > 0 ? 0 : 1;
      }
      const script = Object.entries(SCRIPTS).find(([shell]) => shell === args.positional[0])?.[1];
      if (script === undefined) throw new UsageError('choose a shell: bash, zsh or fish');
      output.line(script);
      return 0;
    },
  });
}

async function complete(
  [name = '', ...words]: readonly string[],
  commands: Commands,
  settings: Settings,
): Promise<string[]> {
  const current = words.pop();
  if (current === undefined) return [...commands.keys()].filter((each) => each.startsWith(name));
  const flags: Flags = (await commands.get(name)?.[1]())?.default.flags ?? {};
  if (current.startsWith('-'))
    return Object.values(flags).flatMap(({ names }) => names.split(' ').filter((each) => each.startsWith(current)));
  const [open = ''] =
    Object.entries(flags).find(([, { names }]) => names.split(' ').includes(words.at(-1) ?? '')) ?? [];
  // Tags and hosts are lists, of which only the last is being typed.
  const before = /^.*[,:!&]/.exec(current)?.[0] ?? '';
  const values = await valuesOf(open, () => new Arguments(flags, words.slice(0, -1)), settings);
  // A shell puts the chosen word on the command line as it is.
  const plain = values.filter((each) => /^[\p{L}\p{N}_.@/+-]+$/u.test(each));
  return [...new Set(plain)]
    .map((each) => before + each)
    .filter((each) => each.startsWith(current))
    .sort();
}

/** From the inventory and the playbooks that the line has named so far. */
async function valuesOf(flag: string, read: () => Arguments<string>, settings: Settings): Promise<string[]> {
  if (!['limit', 'tags', 'skipTags'].includes(flag)) return [];
  try {
    const args = read();
    const options = {
      settings,
      modules: builtinModules,
      loadLibrary,
      inventory: args.all('inventory'),
      isTraceless: true,
    };
    if (flag === 'limit') {
      const { groups, select } = await readInventory(options);
      return [...groups.keys(), ...select('all')];
    }
    const plays = (await listPlaybooks(args.positional, options)).flatMap((each) => each.plays);
    return plays.flatMap(({ tags, tasks }) => [...tags, ...tasks.flatMap((task) => task.tags)]);
  } catch (error) {
    if (error instanceof UnderstudyError || error instanceof UsageError) return [];
    throw error;
  }
}
