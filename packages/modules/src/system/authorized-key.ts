import {
  defineModule,
  dirname,
  joinPath,
  type ModuleContext,
  ModuleFailure,
  type ParamsOf,
  unlessRefused,
} from '@understudy/core';
import { failWith, readText } from '../shared/commands.ts';
import { downloadToScratch } from '../shared/download.ts';
import { statAfter, statThrough } from '../shared/files/attributes.ts';
import { DEFAULT_CONTEXT } from '../shared/files/selinux.ts';
import { TextFile } from '../shared/files/text-file.ts';
import { findUser, likelyHome, type User } from './accounts/database.ts';
import { editAuthorizedKeys } from './keys/authorized.ts';

const parameters = {
  properties: {
    user: { type: 'string', description: 'Whose keys they are.' },
    key: {
      type: 'string',
      description: 'Public keys, one a line; or an `http(s)://` or `file://` address that the host reads them from.',
    },
    state: {
      type: 'string',
      enum: ['absent', 'present'],
      default: 'present',
      description: 'Whether they should be there.',
    },
    path: { type: 'string', format: 'path', description: "A file other than the user's .ssh/authorized_keys." },
    manage_dir: {
      type: 'boolean',
      default: true,
      description: "Create the file's folder, and make it the user's alone.",
    },
    key_options: { type: 'string', description: 'Options to put before each key.' },
    comment: { type: 'string', description: "A comment in place of each key's own." },
    exclusive: { type: 'boolean', default: false, description: 'Remove every other line.' },
    validate_certs: { type: 'boolean', default: true, description: "Verify the certificate of the keys' server." },
    follow: { type: 'boolean', default: false, description: 'Write through a link, in place of replacing it.' },
  },
  required: ['user', 'key'],
} as const;

type Context = ModuleContext<ParamsOf<typeof parameters>>;

export default defineModule({
  name: 'ansible.posix.authorized_key',
  summary: 'Keeps public keys in the file by which a user logs in.',
  notes: [
    "With `manage_dir`, a user's own link to someone else's folder is refused. Ansible would give them that folder.",
  ],
  parameters,
  returns: { keyfile: 'The file.' },
  supportsCheckMode: true,
  plan: 'overlay',
  overlaps: true,

  async run(context) {
    const { params, host, checkMode, diffMode } = context;
    const [user, keys, guessed] = await Promise.all([
      findUser(host, params.user),
      readKeys(context),
      unlessRefused(TextFile.open(context, keyfileIn(likelyHome(params.user), params))),
    ]);
    if (user === undefined && !(checkMode && params.path !== undefined)) {
      throw new ModuleFailure(
        checkMode
          ? 'Either user must exist or you must provide full path to key file in check mode'
          : `Failed to lookup user ${params.user}: "getpwnam(): name not found: '${params.user}'"`,
      );
    }
    const keyfile = keyfileIn(user?.home ?? '', params);
    const target = params.follow ? await host.realPath(keyfile) : keyfile;
    const file = guessed?.path === target ? guessed : await TextFile.open(context, target);
    const text = editAuthorizedKeys(file.text ?? '', keys, params);
    const info =
      text !== undefined && user !== undefined && !checkMode ? await write(context, file, user, text) : file.info;
    const sides = { before_header: keyfile, after_header: target, before: file.text ?? '', after: text };
    return {
      ...{ path: null, key_options: null, comment: null, ...params, keyfile },
      ...(params.path !== undefined &&
        (await file.files.resultKeys(target === keyfile ? info : await host.stat(keyfile)))),
      changed: text !== undefined,
      diff: diffMode && text !== undefined ? sides : undefined,
    };
  },
});

function keyfileIn(home: string, { path }: Context['params']): string {
  return path ?? joinPath(home, '.ssh/authorized_keys');
}

async function readKeys(context: Context): Promise<string> {
  const { key, validate_certs } = context.params;
  if (key.startsWith('file://')) {
    const path = key.slice('file://'.length);
    const text = await readText(context.host, path);
    if (text === undefined) throw new ModuleFailure(`Path to a key file not found: ${path}`);
    return text;
  }
  if (!key.startsWith('http')) return key;
  const path = await downloadToScratch(context, key, 'keys', { validate_certs }).catch((error: unknown) => {
    throw error instanceof ModuleFailure
      ? new ModuleFailure(`Error getting key from: ${key}`, {}, error.message)
      : error;
  });
  return (await readText(context.host, path)) ?? '';
}

async function write({ host, params }: Context, file: TextFile, user: User, text: string): Promise<TextFile['info']> {
  const { uid } = await host.identity();
  const owner = { owner: String(user.uid), group: String(user.gid) };
  if (params.manage_dir) {
    const folder = dirname(keyfileIn(user.home, params));
    const [own, info] = await Promise.all([host.stat(folder), statThrough(host, folder)]);
    // Or a user could link their .ssh to any folder, and be given it.
    if (own?.type === 'link' && own.uid !== 0 && info?.uid !== user.uid)
      throw new ModuleFailure(`${folder} is a link to a folder that ${user.name} does not own`);
    // Only this one folder is made: those above it are not the user's to be given.
    if (info === undefined) {
      const made = await statAfter(host, folder, host.makeDirectory(folder, { mode: 0o700 })).catch(
        failWith(({ message }) => `Failed to create directory ${folder} : ${message}`),
      );
      // With another label than the policy's, sshd may not read the keys.
      await file.files.ensure(made, DEFAULT_CONTEXT);
    }
    await host.setAttributes(folder, { ...owner, mode: 0o700 });
  }
  // Only root can give a file away.
  return (await file.save(text, { ...(uid === 0 && owner), mode: 0o600, follow: false })).info;
}
