import type { Bindings } from '../template/bindings.ts';
import { parseBoolean } from '../values/convert.ts';
import { toDict } from '../values/data.ts';
import { toStr } from '../values/repr.ts';
import { type Dict, isDict } from '../values/value.ts';
import { copyOrigins, originOf } from '../yaml/origins.ts';
import { type LoadContext, type PlaybookServices, tolerating } from './context.ts';
import { addKeywords, checkKeywords, NOTHING_INHERITED, varsOf } from './inherited.ts';
import { asList, member, parseError, spread } from './located.ts';
import {
  type Block,
  type Contributions,
  type Inherited,
  type Keywords,
  type Play,
  type Prompt,
  type Step,
  sequence,
  tasksIn,
} from './model.ts';
import { PlayVariables } from './play-variables.ts';
import { modernPrompts } from './removed-forms.ts';
import { requestOf, roleEntries } from './role.ts';
import { StepLoader } from './steps.ts';
import { tagsOf } from './tags.ts';
import { implicitMeta } from './task.ts';

/** What a play gets from the playbook that it is in, and from the imports that led there. */
export interface PlaySetting {
  readonly folder: string;
  /** `when`, `tags` and `collections`. */
  readonly keywords: Keywords;
  /** They beat the play's own. */
  readonly vars: readonly Bindings[];
}

const PROMPT_KEYS = ['name', 'prompt', 'default', 'private', 'confirm', 'encrypt', 'salt_size', 'salt', 'unsafe'];

export async function loadPlay(written: Dict, setting: PlaySetting, services: PlaybookServices): Promise<Play> {
  const entry = checked(written);
  const inherited = { ...NOTHING_INHERITED, keywords: addKeywords(setting.keywords, entry, 'play') };
  const varsFiles = member(entry, 'vars_files');
  const head = {
    name: toStr(entry.get('name') ?? ''),
    origin: originOf(entry),
    folder: setting.folder,
    inherited,
    varsFiles: varsFiles ? spread(varsFiles) : [],
  };
  const vars = [varsOf(entry), ...setting.vars];

  const contributions: Contributions = { publicRoles: [], roles: [], handlers: [] };
  const variables = new PlayVariables(services, head, vars, contributions);
  const context = {
    services,
    folder: setting.folder,
    contributions,
    isDynamic: false,
    scope: (at: Inherited) => variables.scope(undefined, at),
  };
  const body = await loadBody(entry, inherited, context);
  const keywords = addKeywords(new Map(), entry, 'play', true);
  return {
    ...head,
    ...contributions,
    place: '1/1',
    vars,
    keywords,
    body,
    tags: await tagsOf(inherited, context),
    prompts: promptsOf(entry, services),
  };
}

function checked(written: Dict): Dict {
  const at = { origin: originOf(written) };
  if (written.has('user') && written.has('remote_user'))
    throw parseError("both 'user' and 'remote_user' are set for this play. Keep only 'remote_user'", at);
  const entry = copyOrigins(
    written,
    new Map([...written].map(([key, value]) => [key === 'user' ? 'remote_user' : key, value])),
  );
  checkKeywords(entry, 'Play', 'play');
  if (entry.get('validate_argspec'))
    throw parseError("Understudy does not support the play keyword 'validate_argspec'", at);

  const hosts = entry.get('hosts');
  if (hosts === undefined) throw parseError("the field 'hosts' is required but was not set", at);
  if (!hosts || asList(hosts).length === 0)
    throw parseError('Hosts list cannot be empty. Please check your playbook', at);
  if (typeof hosts !== 'string' && !Array.isArray(hosts))
    throw parseError('Hosts list must be a sequence or string. Please check your playbook.', at);
  const bad = asList(hosts).find((host) => typeof host !== 'string');
  if (bad === null) throw parseError("Hosts list cannot contain values of 'None'. Please check your playbook", at);
  if (bad !== undefined) throw parseError(`Hosts list contains an invalid host value: '${toStr(bad)}'`, at);
  return entry;
}

/** Facts, then three sections, after each of which the notified handlers run. */
async function loadBody(entry: Dict, inherited: Inherited, context: LoadContext): Promise<Block> {
  const { settings } = context.services;
  const loader = new StepLoader(context);
  const roles: Step[] = [];
  for (const each of roleEntries(member(entry, 'roles'))) {
    const load = async (): Promise<Step[]> => [
      await loader.listedRole(
        await requestOf(each, inherited, context),
        inherited,
        !settings.get('DEFAULT_PRIVATE_ROLE_VARS'),
      ),
    ];
    roles.push(...(await tolerating(context.services, load)));
  }
  // The `when` of an import_playbook guards tasks, but not the play's own handlers.
  const keywords = new Map([...inherited.keywords].filter(([name]) => name !== 'when'));
  await loader.listedHandlers(member(entry, 'handlers'), { ...inherited, keywords });

  const forced = parseBoolean(entry.get('force_handlers') ?? null) ?? settings.get('DEFAULT_FORCE_HANDLERS');
  const sections: Step[] = await gatherFacts(entry, inherited, context);
  for (const key of ['pre_tasks', 'tasks', 'post_tasks']) {
    const body = [...(key === 'tasks' ? roles : []), ...(await loader.list(member(entry, key), inherited, key))];
    const flush = implicitMeta('flush_handlers', inherited);
    sections.push(forced ? { ...sequence(body), always: [flush], isTopLevel: true } : sequence([...body, flush]));
  }
  return sequence(sections);
}

/** Whether it runs on a host is decided when the play does, by `gather_facts` and the facts that are known by then. */
async function gatherFacts(entry: Dict, inherited: Inherited, context: LoadContext): Promise<Step[]> {
  const { settings } = context.services;
  const task = toDict({
    name: 'Gathering Facts',
    'ansible.builtin.gather_facts': {
      gather_subset: entry.get('gather_subset') ?? settings.get('DEFAULT_GATHER_SUBSET'),
      gather_timeout: entry.get('gather_timeout') ?? settings.get('DEFAULT_GATHER_TIMEOUT'),
      fact_path: entry.get('fact_path') ?? settings.get('DEFAULT_FACT_PATH'),
    },
    tags: inherited.keywords.has('tags') ? undefined : ['always'],
    run_once: false,
  });
  const origin = originOf(entry);
  const steps = await new StepLoader(context).list({ value: [task], origin }, inherited);
  return steps.flatMap(tasksIn).map((each) => ({ ...each, origin, implicit: 'gather_facts' }));
}

function promptsOf(entry: Dict, { deprecate }: PlaybookServices): Prompt[] {
  const at = member(entry, 'vars_prompt');
  return asList(modernPrompts(at?.value ?? null, deprecate)).map((settings) => {
    if (!isDict(settings) || !settings.has('name'))
      throw parseError("Invalid vars_prompt data structure, missing 'name' key", at);
    const stranger = [...settings.keys()].find((key) => !PROMPT_KEYS.includes(toStr(key)));
    if (stranger !== undefined)
      throw parseError(`Invalid vars_prompt data structure, found unsupported key '${toStr(stranger)}'`, at);
    return { name: toStr(settings.get('name') ?? ''), settings };
  });
}
