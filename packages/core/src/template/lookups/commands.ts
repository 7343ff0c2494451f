import { messageOf } from '../../errors/error.ts';
import { fault } from '../../values/fault.ts';
import { checkLimit, LIMITS } from '../../values/limits.ts';
import { toStr } from '../../values/repr.ts';
import { rstrip } from '../../values/strings.ts';
import { decodeText } from '../../values/text.ts';
import type { TemplateEnvironment } from '../api.ts';
import type { Context, PluginTable } from '../context.ts';
import { baseFolder } from '../search-path.ts';

/** What a shell command prints on the controller, run from the playbook's folder. Its errors go to the terminal. */
async function run(
  command: string,
  cwd: string,
  { environment: env, signal }: TemplateEnvironment,
): Promise<{ output: Buffer; status: string }> {
  const { spawn } = await import('node:child_process');
  return new Promise((resolve, reject) => {
    const child = spawn('/bin/sh', ['-c', command], { cwd, env, signal, stdio: ['ignore', 'pipe', 'inherit'] });
    const chunks: Buffer[] = [];
    let size = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= LIMITS.characters) return;
      child.stdout.destroy();
      child.kill();
    });
    child.on('error', (error) => reject(fault(`could not run '${command}': ${messageOf(error)}`)));
    child.on('close', (code, killer) => resolve({ output: Buffer.concat(chunks), status: String(code ?? killer) }));
  });
}

function outputOf(context: Context, lookup: string, command: string): string {
  context.environment.gate?.beforeEffect(`${lookup}('${command}')`);
  const cwd = baseFolder(context);
  const { output, status } = context.outside.once(`${lookup} ${command}`, (environment) =>
    run(command, cwd, environment),
  );
  checkLimit('characters', output.length, "The length of a command's output");
  if (status !== '0') throw fault(`lookup_plugin.${lookup}(${command}) returned ${status}`);
  return decodeText(output);
}

export const COMMAND_LOOKUPS: PluginTable = {
  lines: (context, terms) =>
    terms.flatMap((term) => {
      const lines = outputOf(context, 'lines', toStr(term)).split(/\r\n|\r|\n/);
      return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
    }),
  pipe: (context, terms) => terms.map((term) => rstrip(outputOf(context, 'pipe', toStr(term)))),
};
