import { type Host, ModuleFailure } from '@understudy/core';
import { statThrough } from '../../shared/files/attributes.ts';

export async function isOstreeBooted(host: Host): Promise<boolean> {
  return (await statThrough(host, '/run/ostree-booted')) !== undefined;
}

export async function refuseOtherSystems(host: Host, module: string): Promise<void> {
  if (!(await isOstreeBooted(host)))
    throw new ModuleFailure(`Module ${module} is only applicable for rpm-ostree based systems.`);
}
