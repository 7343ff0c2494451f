import { parseArgs } from 'node:util';
import type { ToolModel } from '@understudy/core';
import { fails, succeeds } from '../../../shared/tool-answers.ts';
import { LoginDefaults } from './login-defaults.ts';
import { Records } from './records.ts';

// shadow's tools for groups, with the options that the group module gives them, and the exit codes of their manuals.

const OPTIONS = {
  gid: { type: 'string', short: 'g' },
  nonUnique: { type: 'boolean', short: 'o' },
  system: { type: 'boolean', short: 'r' },
  force: { type: 'boolean', short: 'f' },
  key: { type: 'string', short: 'K', multiple: true },
} as const;

function read(args: readonly string[]) {
  return { name: args.at(-1) ?? '', ...parseArgs({ args: args.slice(0, -1), options: OPTIONS }).values };
}

export const groupadd: ToolModel = async (call) => {
  const [records, { name, gid, nonUnique, system = false, key }] = [new Records(call), read(call.args)];
  if (gid !== undefined && !nonUnique && (await records.group(gid)))
    return fails(4, `groupadd: GID '${gid}' already exists`);
  const range = (await LoginDefaults.read(call.host, key)).range('GID', system);
  await records.set('group', name, { gid: gid ?? String(await records.freeId('group', range, system)), members: '' });
  return succeeds();
};

export const groupmod: ToolModel = async (call) => {
  const [records, { name, gid, nonUnique }] = [new Records(call), read(call.args)];
  const old = (await records.group(name))?.fields;
  if (!old || gid === undefined) return undefined;
  if (!nonUnique && (await records.group(gid))) return fails(4, `groupmod: GID '${gid}' already exists`);
  await records.set('group', name, { ...old, gid });
  for (const user of await records.lookUp('passwd'))
    if (user.fields.gid === old.gid) await records.set('user', user.name, { ...(await records.user(user.name)), gid });
  return succeeds();
};

export const groupdel: ToolModel = async (call) => {
  const [records, { name, force }] = [new Records(call), read(call.args)];
  const gid = (await records.group(name))?.fields.gid;
  const user = (await records.lookUp('passwd')).find(({ fields }) => fields.gid === gid);
  if (user && !force) return fails(8, `groupdel: cannot remove the primary group of user '${user.name}'`);
  await records.set('group', name, undefined);
  return succeeds();
};
