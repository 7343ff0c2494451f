import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import {
  defineModule,
  type Host,
  type Identity,
  ModuleFailure,
  type ModuleResult,
  shellQuote,
  shlexSplit,
} from '@understudy/core';
import { resultOf } from './command/results.ts';

export default defineModule({
  name: 'ansible.builtin.script',
  summary: 'Sends a script from the controller to the host, and runs it there.',
  notes: [
    'Over SSH its errors are part of `stdout` and its lines end in `\\r\\n`, as with Ansible, though it has no terminal.',
  ],
  parameters: {
    properties: {
      _raw_params: { type: 'string', description: 'The path of the script, and its arguments.' },
      cmd: { type: 'string', description: 'The same, by name.' },
      chdir: { type: 'string', description: 'The folder to run it in, as an absolute path.' },
      creates: { type: 'string', description: 'Do not run it if this path exists.' },
      removes: { type: 'string', description: 'Run it only if this path exists.' },
      executable: { type: 'string', description: 'The program that runs the script.' },
      decrypt: { type: 'boolean', description: 'Refused, as in Ansible. A vault file is always decrypted.' },
    },
    requiredOneOf: [['_raw_params', 'cmd']],
    mutuallyExclusive: [['_raw_params', 'cmd']],
  },
  returns: { rc: 'The exit code.', stdout: 'The output.', stderr: 'The error output.' },
  supportsCheckMode: true,
  supportsAsync: false,
  plan: 'command',

  async run({ params, host, controller, checkMode }) {
    const { chdir, creates, removes, executable } = params;
    if (params.decrypt !== undefined) throw new ModuleFailure('Unsupported parameters for (script) module: decrypt');
    if (creates && (await exists(host, creates))) return skipped(`${creates} exists, matching creates option`);
    if (removes && !(await exists(host, removes))) return skipped(`${removes} does not exist, matching removes option`);
    if (chdir && !chdir.startsWith('/')) {
      throw new ModuleFailure(`chdir ${chdir} must be an absolute path for a Unix-aware remote node`);
    }
    const text = (params._raw_params ?? params.cmd ?? '').trim();
    const source = controller.findFile('files', shlexSplit(text)[0] ?? '');
    if (checkMode)
      return creates || removes ? { changed: true } : skipped('Check mode is not supported for this task.');

    const path = `${await host.scratch()}/${basename(source)}`;
    const content = controller.decryptFile(source) ?? readFileSync(source);
    await host.writeFile(path, content, { mode: 0o700 });
    const { type, shellExecutable } = await controller.connection();
    // The arguments stay shell text, with their quotes, variables and redirections.
    const call = `${executable ?? ''} ${shellQuote(path)}${text.replace(/^(?:"[^"]*"|'[^']*'|\\.|\S)+/, '')}`;
    const { restore, assignments } = forScriptOnly(await host.identity());
    const start = `${restore}${type === 'ssh' ? 'exec 2>&1; ' : ''}${chdir ? `cd ${shellQuote(chdir)} && ` : ''}`;
    const line = start + assignments + call;
    const ran = await host.run([shellExecutable, '-c', line], { isolated: true, onOutput: controller.onOutput });
    return resultOf(type === 'ssh' ? { ...ran, stdout: ran.stdout.replaceAll('\n', '\r\n') } : ran);
  },
});

/**
 * As in Ansible, only the script gets the task's `environment`: a `$NAME` in its arguments sees the login's.
 * The task's values stay in variables, out of the list of processes.
 */
function forScriptOnly({ environment, loginEnvironment: login = environment }: Identity): {
  restore: string;
  assignments: string;
} {
  const names = Object.keys(environment).filter(
    (name) => /^[a-z_]\w*$/i.test(name) && environment[name] !== login[name],
  );
  const putBack = (name: string, value = login[name]): string =>
    value === undefined ? `unset ${name}` : `${name}=${shellQuote(value)}`;
  return {
    restore: names.map((name) => `_task_${name}=$${name}; ${putBack(name)}; `).join(''),
    assignments: names.map((name) => `${name}=$_task_${name} `).join(''),
  };
}

async function exists(host: Host, path: string): Promise<boolean> {
  return (await host.stat(await host.expandPath(path), { follow: true })) !== undefined;
}

function skipped(msg: string): ModuleResult {
  return { changed: false, skipped: true, msg };
}
