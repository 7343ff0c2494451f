import { defineModule, dirname, type ModuleContext, ModuleFailure, type ModuleResult } from '@understudy/core';
import { statThrough } from '../shared/files/attributes.ts';
import {
  allGroups,
  findGroup,
  findShadow,
  findUser,
  type Group,
  likelyHome,
  resolveGroup,
  type User,
} from './accounts/database.ts';
import { runSteps, toolsetOf } from './accounts/tools.ts';
import { looksHashed, type Observed } from './user/changes.ts';
import { planAccount, planAgeing, planRemoval } from './user/commands.ts';
import { createHome, handOver } from './user/home.ts';
import { USER_PARAMETERS, type UserParams } from './user/parameters.ts';
import { generateKey, inspectKey, type KeyPair } from './user/ssh-key.ts';

type Context = ModuleContext<UserParams>;

/** A home folder, and the key in it if the task wants one. */
interface Home {
  readonly path: string;
  readonly exists: boolean;
  readonly key: KeyPair | undefined;
}

export default defineModule({
  name: 'ansible.builtin.user',
  summary: 'Creates, alters and removes an account.',
  notes: [
    'A password goes to `chpasswd -e`, and a passphrase to `ssh-keygen`, on standard input, and so not into the list of processes. Only a hash that `chpasswd` refuses is an argument of `usermod`, as with Ansible.',
    'BusyBox cannot alter the id, primary group, comment, home or shell of an account, nor make it expire. A warning says so.',
    "The recorded cases use shadow's tools. The commands for BusyBox and libuser are tested as data.",
  ],
  parameters: USER_PARAMETERS,
  returns: {
    name: 'The account.',
    uid: 'Its id.',
    group: 'The id of its primary group.',
    groups: 'The `groups` that were given, with commas between them.',
    comment: 'Its description.',
    home: 'Its home folder.',
    shell: 'Its shell.',
    ssh_key_file: 'The path of its private key, with `generate_ssh_key`.',
    ssh_public_key: 'The public key.',
    ssh_fingerprint: "The key's fingerprint.",
  },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    checkParams(context);
    return context.params.state === 'absent' ? ensureAbsent(context) : ensurePresent(context);
  },
});

function checkParams({ params, controller }: Context): void {
  for (const name of ['umask', 'uid_min', 'uid_max'] as const) {
    if (params.local && params[name] !== undefined) throw new ModuleFailure(`'${name}' can not be used with 'local'`);
  }
  if (params.append && params.groups === undefined) {
    controller.warn(
      "'append' is set, but no 'groups' are specified. Use 'groups' for appending new groups.This will change to an error in Ansible 2.14.",
    );
  }
  if (!looksHashed(params.password ?? '')) {
    controller.warn(
      "The input password appears not to have been hashed. The 'password' argument must be encrypted for this module to work properly.",
    );
  }
}

async function ensureAbsent({ host, params, checkMode }: Context): Promise<ModuleResult> {
  const { name, state, local, force, remove } = params;
  const [user, tools] = await Promise.all([findUser(host, name, local), toolsetOf(host, local)]);
  if (user === undefined) return { name, state, changed: false };
  if (checkMode) return { changed: true };
  return { name, state, changed: true, force, remove, ...(await runSteps(host, name, planRemoval(params, tools))) };
}

async function ensurePresent(context: Context): Promise<ModuleResult> {
  const { host, params, checkMode, controller } = context;
  const { name, local } = params;
  const guess = params.home ?? likelyHome(name);
  const [observed, tools, guessed] = await Promise.all([
    observe(context),
    toolsetOf(host, local),
    inspectHome(context, guess, guess),
  ]);
  if (observed.user === undefined && checkMode) return { changed: true };

  const { steps, unmet } = planAccount(params, observed, tools);
  if (unmet.length > 0) controller.warn(`BusyBox cannot set these for the user ${name}: ${unmet.join(', ')}`);
  const applies = steps.length > 0 && !checkMode;
  const ownHome = observed.user === undefined ? await createOutlyingHome(context) : undefined;
  const printed = applies ? await runSteps(host, name, steps) : {};
  const user = applies ? await findUser(host, name, local) : observed.user;
  if (user === undefined) throw new ModuleFailure(`failed to look up user name: ${name}`);
  if (ownHome !== undefined) await handOver(host, ownHome, user);

  const path = params.home ?? user.home;
  const isGuessed = !applies && path === guess && user.home === guess;
  const home = await ensureHomeAndKey(context, user, isGuessed ? guessed : await inspectHome(context, path, user.home));
  const ageing = planAgeing(params, observed.shadow);
  if (!checkMode) await runSteps(host, name, ageing);
  const changed = steps.length > 0 || home.changed === true || ageing.length > 0;
  return { ...userResult(params, user, observed.user === undefined), ...printed, ...home, changed };
}

async function observe({ host, params, checkMode }: Context): Promise<Observed> {
  const { name, group } = params;
  const keys = params.groups?.flatMap((each) => each.split(',').map((key) => key.trim())).filter(Boolean);
  const asksShadow = Object.entries(params).some(
    ([key, value]) => /^password|^expires/.test(key) && value !== undefined,
  );
  const [user, shadow, primary, everyGroup, named] = await Promise.all([
    findUser(host, name, params.local),
    asksShadow ? findShadow(host, name) : undefined,
    group === undefined ? findGroup(host, name) : resolveGroup(host, group),
    keys ? allGroups(host) : [],
    Promise.all(keys?.map((key) => resolveGroup(host, key)) ?? []),
  ]);
  const groupName = (key: string, found: Group | undefined): string => {
    // In check mode, an earlier task would have created the groups of a new user.
    if (found === undefined && (user !== undefined || !checkMode))
      throw new ModuleFailure(`Group ${key} does not exist`);
    return found?.name ?? key;
  };
  if (group !== undefined) groupName(group, primary);
  const groups = keys && [...new Set(keys.map((key, at) => groupName(key, named[at])))];
  const memberOf = everyGroup.filter(({ members }) => user && members.includes(name)).map((each) => each.name);
  return { user, shadow, primary, groups, memberOf };
}

/** In check mode the account may not have moved to `path` yet, and its key is still in `current`. */
async function inspectHome({ host, params }: Context, path: string, current: string): Promise<Home> {
  const [info, key] = await Promise.all([
    statThrough(host, path),
    params.generate_ssh_key ? inspectKey(host, params, current) : undefined,
  ]);
  return { path, exists: info !== undefined, key };
}

/** Not every `useradd` creates the folders above a home. Gives the path, if it had to be made here. */
async function createOutlyingHome(context: Context): Promise<string | undefined> {
  const { home, create_home, skeleton } = context.params;
  if (!home || !create_home || (await statThrough(context.host, dirname(home))) !== undefined) return undefined;
  await createHome(context, home, skeleton);
  return home;
}

/** Sees to the home folder and the SSH key. */
async function ensureHomeAndKey(context: Context, user: User, { path, exists, key }: Home): Promise<ModuleResult> {
  const { host, params, checkMode } = context;
  const makesHome = params.create_home && !exists;
  const makesKey = key !== undefined && (params.force || !key.exists);
  if (makesHome && !checkMode) {
    await createHome(context, path, params.skeleton);
    await handOver(host, path, user);
  }
  if (!makesKey) return { changed: makesHome, ...key?.result };
  // Ansible keeps this key, so a playbook may count on that. It also deletes the public half, which nobody wants.
  if (key.hasPrivateHalf && params.ssh_key_passphrase !== undefined)
    throw new ModuleFailure(`force cannot replace ${key.path} when ssh_key_passphrase is given: remove the key first`);
  if (checkMode) return { changed: true, ...key.result, ...(!key.exists && { ssh_fingerprint: '' }) };
  await generateKey(context, user, key.path);
  return { changed: true, ...(await inspectKey(host, params, path)).result };
}

function userResult(params: UserParams, { name, uid, gid, comment, home, shell }: User, isNew: boolean): ModuleResult {
  const { state, system, create_home, append, move_home } = params;
  return {
    ...{ name, state, uid, group: gid, comment, home, shell, groups: params.groups?.join(',') },
    ...(isNew ? { system, create_home } : { append, move_home }),
    password: params.password === undefined ? undefined : 'NOT_LOGGING_PASSWORD',
  };
}
