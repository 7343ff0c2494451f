import {
  type DataObject,
  defineModule,
  type FileContent,
  type FileInfo,
  type ModuleContext,
  ModuleFailure,
} from '@understudy/core';
import { option, requireTool, runChecked, runTool, when } from '../shared/commands.ts';
import { followLink, isFolder, statThrough } from '../shared/files/attributes.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { keygenWithPassphrase } from '../shared/ssh-keygen.ts';
import { IF_DIFFERENT, IF_UNREADABLE } from './keys/regeneration.ts';
import { refuseMissingFolder } from './output.ts';
import { inspectPair, type Pair, type PublicHalf } from './ssh/inspect.ts';
import { followsLibrary, KEYPAIR_PARAMETERS, type KeypairParams, refuseImpossible, sizeOf } from './ssh/parameters.ts';

type Context = ModuleContext<KeypairParams>;

export default defineModule({
  name: 'community.crypto.openssh_keypair',
  summary: 'Makes a pair of keys for SSH.',
  notes: [
    "The host's `ssh-keygen` does the work of both backends, and the private key stays on the host. An ed25519 key cannot be `pkcs8`.",
    'A `passphrase` with the backend `opensshbin` is refused, where Ansible ignores it.',
    "Without `mode`, a new private key takes the old one's permissions as in Ansible, but gives none to others.",
  ],
  parameters: KEYPAIR_PARAMETERS,
  returns: {
    filename: 'The path of the private key.',
    type: 'As given.',
    size: 'The bits.',
    fingerprint: 'Its SHA-256.',
    public_key: 'The public key, without its comment.',
    comment: 'That comment.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, diffMode } = context;
    const { path, type } = params;
    const size = sizeOf(params);
    await Promise.all([refuseMissingFolder(host, path), requireTool(host, 'ssh-keygen'), host.takeTurn()]);
    if (await isFolder(host, await host.stat(path)))
      throw new ModuleFailure(`${path} is a directory. Please specify a path to a file.`);
    refuseImpossible(params);

    const before = await inspectPair(host, params);
    const renewed = await (params.state === 'absent' ? remove : renew)(context, before);
    const after = params.state === 'absent' ? undefined : renewed ? await inspectPair(host, params) : before;
    const permissionsChanged = after !== undefined && (await ensureAttributes(context));
    const publicKey = after?.public ?? before.public;
    return {
      changed: renewed || permissionsChanged,
      size,
      type,
      filename: path,
      fingerprint: (after?.private ?? before.private)?.fingerprint ?? '',
      public_key: publicKey ? `${publicKey.type} ${publicKey.data}` : '',
      comment: publicKey?.comment ?? '',
      diff: diffMode ? { before: describe(before), after: after ? describe(after) : {} } : undefined,
    };
  },
});

function describe(pair: Pair): DataObject {
  return { ...pair.private, comment: pair.public?.comment, public_key: pair.public?.data };
}

async function remove({ params: { path }, host, checkMode }: Context, pair: Pair): Promise<boolean> {
  if (!checkMode) await Promise.all([host.remove(path), host.remove(`${path}.pub`)]);
  return pair.hasPrivateFile || pair.hasPublicFile;
}

async function renew(context: Context, pair: Pair): Promise<boolean> {
  const { params, checkMode } = context;
  if (needsNewKey(pair, params)) {
    if (!checkMode) await generate(context);
    return true;
  }
  const { derived, public: stored } = pair;
  if (!derived)
    throw new ModuleFailure(
      'The public key cannot be checked: the private key has a passphrase, or others can read it.',
    );
  if (
    stored?.type === derived.type &&
    stored.data === derived.data &&
    stored.comment === (params.comment ?? stored.comment)
  )
    return false;
  if (!checkMode) await restorePublic(context, derived);
  return true;
}

function needsNewKey({ hasPrivateFile, private: key, derived }: Pair, params: KeypairParams): boolean {
  const { regenerate, private_key_format: format } = params;
  if (!hasPrivateFile || params.force || regenerate === 'always') return true;
  if (!(key && derived) && regenerate !== 'full_idempotence')
    throw new ModuleFailure(
      `Unable to read the key. The key is protected with a passphrase or broken. ${IF_UNREADABLE}`,
    );
  const isAsAsked =
    key?.type === params.type &&
    key.size === sizeOf(params) &&
    (format === 'auto' || key.format === format.toUpperCase());
  if (!isAsAsked && regenerate === 'fail') throw new ModuleFailure(`Key has wrong type and/or size. ${IF_DIFFERENT}`);
  return !isAsAsked && regenerate !== 'never';
}

/** The pair is made in a private folder, so the old one outlives a failure. */
async function generate(context: Context): Promise<void> {
  const { params, host } = context;
  const { path, passphrase, private_key_format: format } = params;
  const made = `${await host.scratch()}/key`;
  const args = [
    ...['-q', '-b', String(sizeOf(params)), '-t', params.type, '-f', made, '-C', params.comment ?? ''],
    ...option('-m', { pkcs1: 'PEM', pkcs8: 'PKCS8', ssh: undefined, auto: undefined }[format]),
    ...when(format === 'ssh', '-o'),
  ];
  const result = await (passphrase
    ? keygenWithPassphrase(host, args, passphrase)
    : runTool(host, ['ssh-keygen', ...args, '-N', '']));
  if (result.rc !== 0) throw new ModuleFailure(result.stderr.trimEnd(), { ...result });
  const files = new ManagedFiles(context);
  const [key, publicKey] = await Promise.all([host.stat(path), host.stat(`${path}.pub`)]);
  // A new file starts with the old one's permissions, so those are set right before it holds a key.
  const existing = key && (await files.ensure(key, { mode: params.mode ?? key.mode & ~0o007 })).info;
  await files.replace(path, { hostPath: made }, { existing, baseMode: 0o600, wanted: params });
  await writePublic(context, { hostPath: `${made}.pub` }, publicKey);
}

async function writePublic(context: Context, content: FileContent, existing: FileInfo | undefined): Promise<void> {
  const { params, host } = context;
  const baseMode = 0o644 & ~(await host.identity()).umask;
  await new ManagedFiles(context).replace(`${params.path}.pub`, content, { existing, baseMode, wanted: params });
}

async function restorePublic(context: Context, { type, data }: PublicHalf): Promise<void> {
  const { params, host } = context;
  const { path, comment } = params;
  const line = `${[type, data, ...when(Boolean(comment), comment ?? '')].join(' ')}\n`;
  await writePublic(context, line, await statThrough(host, `${path}.pub`));
  if (!comment || followsLibrary(params)) return;
  // The private key holds the comment too.
  if (!(await statThrough(host, path))?.writable) await host.setAttributes(path, { mode: 0o600 });
  await runChecked(host, ['ssh-keygen', '-q', '-c', '-C', comment, '-P', '', '-f', path]);
}

async function ensureAttributes(context: Context): Promise<boolean> {
  const { params, host } = context;
  const files = new ManagedFiles(context);
  let changed = false;
  for (const path of [params.path, `${params.path}.pub`]) {
    const { info } = await followLink(host, path, await host.stat(path));
    if (info && (await files.ensure(info, params)).changed) changed = true;
  }
  return changed;
}
