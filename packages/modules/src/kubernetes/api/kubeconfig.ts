import { posix } from 'node:path';
import {
  type Dict,
  type Host,
  isDict,
  loadYaml,
  type ModuleContext,
  ModuleFailure,
  toStr,
  type Value,
} from '@understudy/core';
import { readText } from '../../shared/commands.ts';
import { dictAt, dictsAt, textAt } from '../fields.ts';

/** A cluster or a user, and the folder that its relative paths start from. */
export interface Entry {
  readonly fields: Dict;
  readonly folder: string;
}

export interface Context {
  readonly cluster: Entry;
  readonly user: Entry;
}

/** The task cannot reach the API as it is configured. */
export class AccessFailure extends ModuleFailure {
  constructor(reason: string) {
    super(`Could not create API client: ${reason}`);
  }
}

/** On the controller itself, a task's kubeconfig is looked for in `files/`, and may be in a vault. */
export async function locateKubeconfig(
  { host, controller }: ModuleContext,
  given: Value | undefined,
): Promise<Value | undefined> {
  if (typeof given !== 'string' || (await controller.connection()).type !== 'local') return given;
  const written = await Promise.all(
    given
      .split(':')
      .filter(Boolean)
      .map((path) => host.expandPath(path)),
  );
  const [file, ...others] = written.map((path) => controller.findFile('files', path));
  if (file === undefined) return given;
  const plain = others.length === 0 ? controller.decryptFile(file) : undefined;
  return plain ? loadYaml(String(plain), { file, plain: true }) : [file, ...others].join(':');
}

/** A context of a kubeconfig: of a dict, or of files on the host with `:` between their paths. */
export async function readContext(host: Host, source: Value, name: string | undefined): Promise<Context> {
  const files = isDict(source) ? [{ fields: source, folder: '.' }] : await readFiles(host, toStr(source));
  if (files.length === 0) throw new AccessFailure('Invalid kube-config file. No configuration found.');
  const chosen = name ?? files.map(({ fields }) => textAt(fields, 'current-context')).findLast(Boolean);
  if (!chosen) throw new AccessFailure('Invalid kube-config file. Expected key current-context in the kubeconfig');
  const context = entry(files, 'context', chosen).fields;
  const user = textAt(context, 'user');
  return {
    cluster: entry(files, 'cluster', textAt(context, 'cluster')),
    user: user ? entry(files, 'user', user) : { fields: new Map(), folder: '.' },
  };
}

async function readFiles(host: Host, paths: string): Promise<Entry[]> {
  const read = async (written: string): Promise<Entry[]> => {
    const file = await host.expandPath(written);
    const text = await readText(host, file);
    return text ? [{ fields: dictAt(loadYaml(text, { file, plain: true })), folder: posix.dirname(file) }] : [];
  };
  return (await Promise.all(paths.split(':').filter(Boolean).map(read))).flat();
}

/** Of several files, the first that has the name wins. */
function entry(files: readonly Entry[], kind: string, name: string | undefined): Entry {
  for (const { fields, folder } of files) {
    const found = dictsAt(fields, `${kind}s`).find((each) => textAt(each, 'name') === name);
    if (found) return { fields: dictAt(found, kind), folder };
  }
  throw new AccessFailure(`Invalid kube-config file. Expected object with name ${name} in the ${kind}s list`);
}

/** A path that an entry gives. */
export function pathIn({ folder }: Entry, path: string): string {
  return path.startsWith('/') ? path : `${folder}/${path}`;
}
