import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { defineModule, type Host, ModuleFailure, type ModuleResult, shellQuote, shlexSplit } from '@understudy/core';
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
    const line = `${type === 'ssh' ? 'exec 2>&1; ' : ''}${chdir ? `cd ${shellQuote(chdir)} && ` : ''}${call}`;
    const ran = await host.run([shellExecutable, '-c', line], { isolated: true, onOutput: controller.onOutput });
    return resultOf(type === 'ssh' ? { ...ran, stdout: ran.stdout.replaceAll('\n', '\r\n') } : ran);
  },
});

async function exists(host: Host, path: string): Promise<boolean> {
  return (await host.stat(await host.expandPath(path), { follow: true })) !== undefined;
}

function skipped(msg: string): ModuleResult {
  return { changed: false, skipped: true, msg };
}
