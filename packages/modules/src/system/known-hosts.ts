import { defineModule, dirname, ModuleFailure } from '@understudy/core';
import { runChecked } from '../shared/commands.ts';
import { statThrough } from '../shared/files/attributes.ts';
import type { FileParams } from '../shared/files/parameters.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { namesHost, withHashedName, withHostKey } from './keys/known.ts';

export default defineModule({
  name: 'ansible.builtin.known_hosts',
  summary: "Keeps a host's key in a known_hosts file.",
  parameters: {
    properties: {
      name: { type: 'string', aliases: ['host'], description: 'The host, as `[name]:port` if it has a port.' },
      key: { type: 'string', description: "The whole line. Without it, `absent` removes all of the host's keys." },
      path: {
        type: 'string',
        format: 'path',
        default: '~/.ssh/known_hosts',
        description: 'The file. Its folder must exist.',
      },
      hash_host: { type: 'boolean', default: false, description: 'Write the name as a hash.' },
      state: {
        type: 'string',
        enum: ['absent', 'present'],
        default: 'present',
        description: 'Whether the key should be there.',
      },
    },
    required: ['name'],
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode } = context;
    const { path, key } = params;
    const [name, present] = [params.name.toLowerCase(), params.state === 'present'];
    if (!key && present) throw new ModuleFailure('No key specified when adding a host');
    const line = key && (params.hash_host ? withHashedName(key, name) : key.replace(/\n?$/, '\n'));
    if (line) checkKey(name, line);
    const file = await TextFile.open(context, path);
    const before = file.text ?? '';
    // As in Ansible, the diff does not show the removal of a whole host, and any line about it counts as a change.
    const after = line ? withHostKey(before, name, line, present) : before;
    const changed = line ? after !== before : namesHost(before, name);
    const diff = { before_header: file.text === undefined ? '/dev/null' : path, after_header: path, before, after };
    if (checkMode && (present || changed || !key)) return { changed, diff };

    if (changed && file.text === undefined && !(await host.stat(dirname(path) || '.')))
      throw new ModuleFailure(
        `Failed to write to file ${path}: [Errno 2] No such file or directory: '${dirname(path)}'`,
      );
    if (changed) await (line ? replace(file, after) : removeHost(file, name));
    const info = changed ? await host.stat(path) : file.info;
    return {
      ...params,
      host: context.args.get('host'),
      key: key ?? null,
      changed,
      diff,
      ...(await file.files.resultKeys(info)),
    };
  },
});

/** The tool also keeps the old file, as known_hosts.old. It leaves an authority's line, and Ansible then writes all the same. */
async function removeHost({ files: { context }, path, text }: TextFile, name: string): Promise<void> {
  await runChecked(context.host, ['ssh-keygen', '-R', name, '-f', path]);
  const left = await TextFile.open(context, path);
  if (left.text === text) await replace(left, text);
}

async function replace(file: TextFile, text: string | undefined): Promise<void> {
  await file.save(text, { ...(await attributesBehind(file)), follow: false });
}

/** A link is replaced by a file, which takes over the mode and owner of the one that it led to. */
async function attributesBehind({ files: { host }, info, path }: TextFile): Promise<FileParams> {
  const target = info?.type === 'link' ? await statThrough(host, path) : undefined;
  if (target === undefined) return {};
  const owner = { owner: String(target.uid), group: String(target.gid) };
  return { mode: target.mode, ...((await host.identity()).uid === 0 && owner) };
}

function checkKey(name: string, key: string): void {
  if (/^\S+\s*,/.test(name))
    throw new ModuleFailure(
      'Comma separated list of names is not supported. Please pass a single name to lookup in the known_hosts file.',
    );
  if (!namesHost(key, name)) throw new ModuleFailure('Host parameter does not match hashed host field in supplied key');
}
