import { type DataObject, type ModuleContext, ModuleFailure, toStr } from '@understudy/core';

/** Has the host download a URL into the task's private folder, in check mode too, and returns the path. */
export async function downloadToScratch(
  { host, controller }: ModuleContext,
  url: string,
  name: string,
  options: DataObject = {},
): Promise<string> {
  const dest = `${await host.scratch()}/${name}`;
  const result = await controller.callModule(
    'ansible.builtin.get_url',
    { url, dest, ...options },
    { checkMode: false },
  );
  if (result.get('failed')) throw new ModuleFailure(`Failure downloading ${url}, ${toStr(result.get('msg') ?? '')}`);
  return dest;
}
