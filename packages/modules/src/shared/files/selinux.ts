import { decodeText, type Host, ModuleFailure, unlessRefused } from '@understudy/core';
import { linesOf, READ_ONLY, runTool, tryTool, wordsOf } from '../commands.ts';
import type { FileParams } from './parameters.ts';

/** File systems that take their context from the mount, so that a file's own cannot be set. */
const FIXED_CONTEXT = ['fuse', 'nfs', 'vboxsf', 'ramfs', '9p', 'vfat'];

/** Asks for the context that the policy gives to a path. */
export const DEFAULT_CONTEXT = { seuser: '_default', serole: '_default', setype: '_default', selevel: '_default' };

export async function selinuxIsOn(host: Host): Promise<boolean> {
  return (await unlessRefused(host.stat('/sys/fs/selinux/enforce'))) !== undefined;
}

export function asksForContext({ seuser, serole, setype, selevel }: FileParams): boolean {
  return [seuser, serole, setype, selevel].some((part) => part !== undefined);
}

/** The context of the path itself, not of what it links to. */
export async function readContext(host: Host, path: string): Promise<string | undefined> {
  const { rc, stdout } = await host.run(['stat', '-c', '%C', '--', path], READ_ONLY);
  return rc === 0 ? stdout.trim() : undefined;
}

/** The context that the policy gives to a path. */
export async function defaultContext(host: Host, path: string): Promise<string | undefined> {
  const result = await tryTool(host, ['matchpathcon', '-n', '--', path], READ_ONLY);
  return result?.rc === 0 && result.stdout.includes(':') ? result.stdout.trim() : undefined;
}

/** A context with the parts that a task names put in. A level may itself hold colons. */
export function mergeContext(current: string, params: FileParams, byDefault: string | undefined): string {
  const split = (context: string): string[] => /^(.*?):(.*?):(.*?)(?::(.*))?$/.exec(context)?.slice(1) ?? [];
  const defaults = split(byDefault ?? '');
  const wanted = [params.seuser, params.serole, params.setype, params.selevel];
  return split(current)
    .flatMap((part: string | undefined, at) => {
      if (part === undefined) return [];
      return (wanted[at] === '_default' ? defaults[at] : wanted[at]) ?? part;
    })
    .join(':');
}

export async function hasFixedContext(host: Host, path: string): Promise<boolean> {
  const [real, table] = await Promise.all([host.realPath(path), host.readFile('/proc/mounts')]);
  const mounts = linesOf(decodeText(table ?? Buffer.alloc(0))).map(wordsOf);
  const holding = mounts.filter(([, point = '']) => `${real}/`.startsWith(point === '/' ? point : `${point}/`));
  const [, , type = ''] = holding.sort(([, a = ''], [, b = '']) => a.length - b.length).at(-1) ?? [];
  return FIXED_CONTEXT.some((name) => type.includes(name));
}

export async function writeContext(host: Host, path: string, context: string): Promise<void> {
  const { rc, stderr } = await runTool(host, ['chcon', '-h', '--', context, path]);
  if (rc !== 0) throw new ModuleFailure(`invalid selinux context: ${stderr.trim()}`, { path });
}
