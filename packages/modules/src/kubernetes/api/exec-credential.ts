import { type Dict, evenInCheckMode, type Host, toDict, toJson } from '@understudy/core';
import { runTool } from '../../shared/commands.ts';
import { tryJson } from '../../shared/json.ts';
import { dictAt, dictsAt, dig, textAt } from '../fields.ts';
import { AccessFailure, type Context, pathIn } from './kubeconfig.ts';

/** Runs the user's credential plugin on the host, and gives the `status` of its answer. */
export async function execCredential(host: Host, { user, cluster }: Context): Promise<Dict> {
  const exec = dictAt(user.fields, 'exec');
  const [command = '', apiVersion] = [textAt(exec, 'command'), textAt(exec, 'apiVersion')];
  const args = dig(exec, 'args');
  const spec = { interactive: false, cluster: dig(exec, 'provideClusterInfo') === true ? cluster.fields : undefined };
  const environment = {
    ...Object.fromEntries(dictsAt(exec, 'env').map((each) => [textAt(each, 'name'), textAt(each, 'value') ?? ''])),
    KUBERNETES_EXEC_INFO: toJson(toDict({ apiVersion, kind: 'ExecCredential', spec })),
  };
  const program = command.includes('/') ? pathIn(user, command) : command;
  const words = Array.isArray(args) ? args.map((word) => textAt(word) ?? '') : [];
  const { rc, stdout, stderr } = await runTool(evenInCheckMode(host), [program, ...words], {
    environment,
    isolated: true,
  });
  if (rc !== 0) throw new AccessFailure(`exec: process returned ${rc}. ${stderr.trim()}`);
  const answer = tryJson(stdout);
  if (textAt(answer, 'apiVersion') !== apiVersion || dictAt(answer, 'status').size === 0)
    throw new AccessFailure(`exec: ${command} did not print an ExecCredential of ${apiVersion}`);
  return dictAt(answer, 'status');
}
