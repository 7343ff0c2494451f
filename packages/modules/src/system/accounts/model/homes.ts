import type { FileInfo, Host, ToolModel } from '@understudy/core';
import { succeeds } from '../../../shared/tool-answers.ts';

const EVERY_LEVEL = { depth: Number.POSITIVE_INFINITY };

/** Copies what is in a skeleton into a folder. */
export async function copyInto(host: Host, skeleton: string, folder: string): Promise<void> {
  if ((await host.stat(skeleton, { follow: true }))?.type !== 'directory') return;
  for (const { path, type, mode, linkTarget } of await host.list(skeleton, EVERY_LEVEL)) {
    const copy = folder + path.slice(skeleton.replace(/\/+$/, '').length);
    if (type === 'directory') await host.makeDirectory(copy, { mode, parents: true });
    else if (linkTarget !== undefined) await host.link('symbolic', linkTarget, copy);
    else await host.writeFile(copy, { hostPath: path }, { mode });
  }
}

/** Gives a folder and all in it the owner and group that `choose` names for each. */
export async function handOverTree(
  host: Host,
  folder: string,
  choose: (info: FileInfo) => { readonly owner: number; readonly group: number },
): Promise<void> {
  const top = await host.stat(folder);
  for (const info of top ? [top, ...(top.type === 'directory' ? await host.list(folder, EVERY_LEVEL) : [])] : []) {
    const { owner, group } = choose(info);
    if (owner !== info.uid || group !== info.gid) await host.setAttributes(info.path, { owner, group, follow: false });
  }
}

/** `cp -a -- SKELETON/. HOME` */
export const cp: ToolModel = async ({ args: [flag, , from = '', to = ''], host }) => {
  if (flag !== '-a' || !from.endsWith('/.')) return undefined;
  await copyInto(host, from.slice(0, -2), to);
  return succeeds();
};

/** `chown -hR -- UID:GID HOME` */
export const chown: ToolModel = async ({ args: [flag, , ids = '', folder = ''], host }) => {
  const [, owner, group] = /^(\d+):(\d+)$/.exec(ids) ?? [];
  if (flag !== '-hR' || owner === undefined) return undefined;
  await handOverTree(host, folder, () => ({ owner: Number(owner), group: Number(group) }));
  return succeeds();
};
