import { statSync } from 'node:fs';
import {
  basename,
  defineModule,
  encodeText,
  isDict,
  joinPath,
  ModuleFailure,
  toJson,
  toStr,
  type Value,
} from '@understudy/core';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { locate, PLACE_PARAMETERS, PLACE_RETURNS, place } from '../shared/files/place.ts';
import { bytesSource, localSource } from '../shared/files/source.ts';
import { withoutEndSlash } from '../shared/paths.ts';
import { copyLocalTree } from './copy/local-tree.ts';
import { copyOnHost } from './copy/remote.ts';

/** What `mode: preserve` gives to `content`, which Ansible first puts in a private file. */
const CONTENT_MODE = 0o600;

export default defineModule({
  name: 'ansible.builtin.copy',
  summary: 'Puts a file, a folder or given text on the host.',
  notes: [
    'A backup is named after the time on the controller, not on the host.',
    'With `remote_src`, as in Ansible, links are not added to a folder that exists unless `local_follow` is set.',
  ],
  parameters: {
    properties: {
      src: {
        type: 'string',
        description: 'A file or folder, looked for in `files/`. A folder with a final slash stands for its contents.',
      },
      content: { description: 'The text to write, in place of `src`. A list or dict is written as JSON.' },
      remote_src: { type: 'boolean', default: false, takesNull: true, description: '`src` is on the host.' },
      decrypt: {
        type: 'boolean',
        default: true,
        takesNull: true,
        description: 'Decrypt a source that is a vault file.',
      },
      local_follow: { type: 'boolean', description: 'Copy what links in a source folder point to, not the links.' },
      ...PLACE_PARAMETERS,
    },
  },
  returns: PLACE_RETURNS,
  supportsCheckMode: true,
  supportsAsync: false,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { host, controller } = context;
    const { src, content, dest } = context.params;
    if (!src && content === undefined) throw new ModuleFailure('src (or content) is required');
    if (!dest) throw new ModuleFailure('dest is required');
    if (src && content !== undefined) throw new ModuleFailure('src and content are mutually exclusive');
    const params = { ...context.params, dest };

    if (!src) {
      const files = new ManagedFiles(context, 'one path');
      const destination = await locate(files, dest, undefined, params);
      const source = bytesSource(contentBytes(content ?? ''), destination.path, CONTENT_MODE);
      return place(files, source, destination, params);
    }
    if (params.remote_src) {
      if (context.args.has('decrypt'))
        throw new ModuleFailure('Unsupported parameters for (copy) module with remote_src: decrypt');
      const path = await host.expandPath(src);
      return copyOnHost(new ManagedFiles(context), path, params);
    }
    const path = withoutEndSlash(controller.findFile('files', src));
    if (statSync(path).isDirectory())
      return copyLocalTree(new ManagedFiles(context), src.endsWith('/') ? joinPath(path, '') : path, params);
    const files = new ManagedFiles(context, 'one path');
    const [destination, source] = await Promise.all([
      locate(files, dest, basename(path), params),
      localSource(controller, path, params.decrypt),
    ]);
    return place(files, source, destination, params);
  },
});

function contentBytes(content: Value): Buffer {
  return encodeText(isDict(content) || Array.isArray(content) ? toJson(content) : toStr(content));
}
