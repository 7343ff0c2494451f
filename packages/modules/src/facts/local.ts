import {
  type Dict,
  decodeText,
  evenInCheckMode,
  type FileInfo,
  HostError,
  type ModuleContext,
  unlessRefused,
  type Value,
} from '@understudy/core';
import { tryIni } from '../shared/ini.ts';
import { tryJson } from '../shared/json.ts';

/** The facts of each `*.fact` in a folder: JSON or INI, in the file or, if it is executable, from running it. */
export async function localFacts(context: ModuleContext, folder: string): Promise<Dict> {
  const entries = (await unlessRefused(context.host.list(folder, { follow: true }))) ?? [];
  const facts = entries
    .filter(({ path }) => /\/[^./][^/]*\.fact$/.test(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(async (info) => [info.path.replace(/^.*\/|\.fact$/g, ''), await readFact(context, info)] as const);
  return new Map(await Promise.all(facts));
}

/** A fact that cannot be read is a warning, and its value says why. */
async function readFact({ host, controller }: ModuleContext, { path, mode, type }: FileInfo): Promise<Value> {
  const warning = (message: string): string => {
    controller.warn(message);
    return message;
  };
  const parse = (text: string): Value =>
    tryJson(text) ?? tryIni(text) ?? warning(`error loading facts as JSON or ini - please check content: ${path}`);
  // Links were followed, so this one leads nowhere.
  if (type === 'link') return warning(`Could not stat fact (${path}): ${new HostError('ENOENT', path).message}`);
  if ((mode & 0o100) === 0) return parse(decodeText((await unlessRefused(host.readFile(path))) ?? Buffer.alloc(0)));
  try {
    const { rc, stdout, stderr } = await evenInCheckMode(host).run([path], { isolated: true });
    return rc === 0 ? parse(stdout) : warning(`Failure executing fact script (${path}), rc: ${rc}, err: ${stderr}`);
  } catch (error) {
    if (error instanceof HostError) return warning(`Could not execute fact script (${path}): ${error.message}`);
    throw error;
  }
}
