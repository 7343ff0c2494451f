import { type FileContext, followLink } from './attributes.ts';
import { ManagedFiles, type ReplaceOptions } from './managed-files.ts';

/**
 * For modules that, in Ansible, simply open a file and write it: a link is followed, the file keeps its owner and mode,
 * and its folder must exist. Here the new content arrives whole or not at all.
 */
export async function writeThrough(
  context: FileContext,
  path: string,
  content: string | Buffer,
  { baseMode, wanted = {} }: Partial<Pick<ReplaceOptions, 'baseMode' | 'wanted'>> = {},
): Promise<void> {
  const files = new ManagedFiles(context);
  const target = await followLink(context.host, path, await context.host.stat(path));
  await files.replace(target.path, content, { existing: target.info, baseMode, wanted });
}
