import { decodeText, defineModule, ModuleFailure, shlexSplit } from '@understudy/core';
import { ApiClient, isStatus } from './api/client.ts';
import { ACCESS_PARAMETERS } from './api/parameters.ts';
import { Resource } from './api/resource.ts';
import { dictsAt, textAt } from './fields.ts';
import { CONTAINER_PARAMETERS, type Container, ExecFailure, execute } from './pods/exec.ts';

export default defineModule({
  name: 'kubernetes.core.k8s_exec',
  summary: 'Runs a command in a pod.',
  notes: ['As in Ansible, the command runs in check mode too.', "Without `container`, it runs in the pod's first."],
  parameters: {
    properties: {
      ...CONTAINER_PARAMETERS,
      command: { type: 'string', description: 'The program and its arguments, split as a shell would.' },
      ...ACCESS_PARAMETERS,
    },
    required: ['namespace', 'pod', 'command'],
  },
  returns: { stdout: 'What it printed.', stderr: 'Its errors.', rc: 'Its exit code.', return_code: 'The same.' },
  supportsCheckMode: true,
  // As in Ansible, the command runs even in check mode.
  plan: 'never',

  async run(context) {
    const { params } = context;
    const client = await ApiClient.open(context);
    const container = params.container ?? (await firstContainer(client, params));
    try {
      const { rc, stdout, stderr } = await execute(client, { ...params, container }, shlexSplit(params.command));
      return { changed: true, rc, return_code: rc, stdout: decodeText(stdout), stderr: decodeText(stderr) };
    } catch (error) {
      if (!(error instanceof ExecFailure)) throw error;
      throw new ModuleFailure(`Failed to execute on pod ${params.pod} due to : ${error.message}`);
    }
  },
});

/** A user who may run commands need not be allowed to read the pod. The server then chooses, or refuses. */
async function firstContainer(client: ApiClient, { namespace, pod }: Container): Promise<string | undefined> {
  try {
    const found = await Resource.pods(client).get({ namespace, name: pod });
    return textAt(dictsAt(found, 'spec', 'containers')[0], 'name');
  } catch (error) {
    if (isStatus(error, 403)) return undefined;
    throw error;
  }
}
