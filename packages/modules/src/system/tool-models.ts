import type { ToolModel, ToolModels } from '@understudy/core';
import { groupadd, groupdel, groupmod } from './accounts/model/groups.ts';
import { chown, cp } from './accounts/model/homes.ts';
import { getent, id } from './accounts/model/records.ts';
import { chage, chpasswd, useradd, userdel, usermod } from './accounts/model/users.ts';
import { modelOf } from './iptables-model.ts';
import { sysctl } from './sysctl-model.ts';

/** For anyone else, or without `getent` to read the accounts by, the command is only listed. */
function forRoot(model: ToolModel): ToolModel {
  return async (call) => {
    const [{ uid }, reader] = await Promise.all([call.host.identity(), call.host.which('getent')]);
    return uid === 0 && reader !== undefined ? model(call) : undefined;
  };
}

const SHADOW_TOOLS = { useradd, usermod, userdel, groupadd, groupmod, groupdel, chpasswd, chage };

export const SYSTEM_TOOLS: ToolModels = {
  ...Object.fromEntries(Object.entries(SHADOW_TOOLS).map(([name, model]) => [name, forRoot(model)])),
  ...{ getent, id, cp, chown, sysctl, iptables: modelOf('iptables'), ip6tables: modelOf('ip6tables') },
};
