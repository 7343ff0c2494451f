import { findDataFiles } from '../../config/data-files.ts';
import { sourceCandidates } from '../../config/search-path.ts';
import { isSettingName } from '../../config/settings.ts';
import { isSecret } from '../../config/table.ts';
import { UnderstudyError } from '../../errors/error.ts';
import { type Group, groupsOf, type InventoryHost, membersOf } from '../../inventory/inventory.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import { type Dict, Tuple, type Value } from '../../values/value.ts';
import { dumpYaml } from '../../yaml/dump.ts';
import { loadYaml } from '../../yaml/load.ts';
import type { Answers } from '../exchange.ts';
import type { BridgeServices } from '../services.ts';
import { unsealed } from '../wire.ts';
import { textsOf } from './arguments.ts';

type Member = Group | InventoryHost;

/** What any plugin can ask: of files, settings and the inventory. `members` may not be in the inventory yet. */
export function projectAnswers(services: BridgeServices, members: readonly Member[] = []): Answers {
  const { settings, files } = services;
  return {
    basedir: () => services.variables.varsFolders.playbook[0],
    candidates: (name, folders, subfolder, isInRole) =>
      sourceCandidates(toStr(name), {
        folders: textsOf(folders),
        subfolder: toStr(subfolder),
        isLookupInRole: isInRole === true,
      }),
    data_files: (folder, name, extensions) =>
      findDataFiles(
        toStr(folder),
        toStr(name),
        textsOf(extensions ?? ['', ...settings.get('YAML_FILENAME_EXTENSIONS')]),
      ),
    file: (path) => files.text(toStr(path)),
    yaml_file: (path) => files.load(toStr(path)),
    yaml: (text) => loadYaml(toStr(text), { file: "a plugin's YAML" }),
    dump_yaml: (value, indent) => dumpYaml(unsealed(value), { indent: Number(indent) }),
    parse_arguments: (text, isFreeForm) => services.parseArguments(toStr(text), isFreeForm === true),
    ini: (section, key) => settings.entry(toStr(section), toStr(key)),
    setting(given) {
      const name = toStr(given);
      const isKnown = name === 'CONFIG_FILE' || (isSettingName(name) && !isSecret(name));
      return isKnown ? [settings.lookup(name) ?? null] : [];
    },
    flags: () => flagsOf(services),
    inventory: (kind, name, field) => describe(findMember(kind === 'host', toStr(name), members, services), field),
  };
}

/** By the names that Ansible's `context.CLIARGS` has for them. */
function flagsOf({ settings, options, tags }: BridgeServices): Dict {
  return toDict({
    check: options.check ?? false,
    diff: settings.get('DIFF_ALWAYS'),
    verbosity: settings.get('DEFAULT_VERBOSITY'),
    forks: settings.get('DEFAULT_FORKS'),
    subset: options.limit ?? null,
    inventory: new Tuple([...(options.inventory?.length ? options.inventory : settings.get('DEFAULT_HOST_LIST'))]),
    extra_vars: new Tuple((options.extraVars ?? []).filter((each) => typeof each === 'string')),
    tags: new Tuple([...tags.only]),
    skip_tags: new Tuple([...tags.skip]),
    connection: settings.get('DEFAULT_TRANSPORT'),
    remote_user: settings.get('DEFAULT_REMOTE_USER') ?? null,
    private_key_file: settings.get('DEFAULT_PRIVATE_KEY_FILE') ?? null,
    become: settings.get('DEFAULT_BECOME'),
    become_method: settings.get('DEFAULT_BECOME_METHOD'),
    ask_pass: settings.get('DEFAULT_ASK_PASS'),
    become_ask_pass: settings.get('DEFAULT_BECOME_ASK_PASS'),
    force_handlers: settings.get('DEFAULT_FORCE_HANDLERS'),
  });
}

function findMember(isHost: boolean, name: string, members: readonly Member[], { inventory }: BridgeServices): Member {
  const found =
    members.find((each) => each.name === name && 'groups' in each === isHost) ??
    (isHost ? inventory.find(name) : inventory.groups.get(name));
  if (found) return found;
  throw new UnderstudyError('host-not-found', `The inventory has no ${isHost ? 'host' : 'group'} '${name}'`);
}

function describe(member: Member, field: Value | undefined): Value {
  const names = (all: Iterable<Member>): string[] => Array.from(all, ({ name }) => name);
  if (field === 'vars')
    return new Map(
      member.variables.flatMap((layer) => Array.from(layer, ([name, { value }]) => [name, value] as const)),
    );
  if ('groups' in member) return ['all', ...names(groupsOf(member))];
  if (field === 'hosts' || field === 'children' || field === 'parents') return names(member[field]);
  return field === 'members' ? names(membersOf(member)) : member.priority;
}
