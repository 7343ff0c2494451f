import { defineModule, type ModuleContext, ModuleFailure } from '@understudy/core';
import { PLAIN_LOCALE, READ_ONLY, runChecked } from '../shared/commands.ts';
import { downloadToScratch } from '../shared/download.ts';
import { fingerprintsIn, fingerprintsOf, keyIdOf } from './keys.ts';

export default defineModule({
  name: 'ansible.builtin.apt_key',
  summary: 'Adds a signing key with apt-key, or removes it.',
  parameters: {
    properties: {
      id: { type: 'string', description: "The key's id or fingerprint. With it, a key that is there is not fetched." },
      url: { type: 'string', description: 'Where to download the key.' },
      data: { type: 'string', description: 'The armoured key itself.' },
      file: { type: 'string', format: 'path', description: 'The path of the key on the host.' },
      keyserver: { type: 'string', description: 'A key server to ask for `id`.' },
      keyring: { type: 'string', format: 'path', description: "A keyring other than apt's main one." },
      state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it is wanted.' },
      validate_certs: { type: 'boolean', default: true, description: "Verify the certificate of the URL's server." },
    },
    mutuallyExclusive: [['data', 'file', 'keyserver', 'url']],
  },
  returns: {
    key_id: 'The id.',
    short_id: 'Its last 8 digits.',
    fp: 'Its last 16.',
    before: 'The ids of the keys before.',
    after: 'And after a change.',
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { keyring, keyserver } = params;
    const present = params.state === 'present';
    const aptKey = ['apt-key', ...(keyring ? ['--keyring', keyring] : [])];
    const list = async (): Promise<string[]> => {
      if (keyring && (await host.stat(keyring)) === undefined) return [];
      const argv = [...aptKey, 'adv', '--list-public-keys', '--with-colons', '--fingerprint'];
      return fingerprintsIn((await runChecked(host, argv, { ...READ_ONLY, isolated: true })).stdout).map((each) =>
        each.slice(-16),
      );
    };
    if (params.id === undefined && keyserver) throw new ModuleFailure('Missing key_id, required with keyserver.');
    const fetched = params.id === undefined ? await keyFile(context) : undefined;
    const id = fetched === undefined ? keyIdOf(params.id ?? '') : (await fingerprintsOf(host, fetched))[0].slice(-16);
    if (id === undefined) throw new ModuleFailure('Invalid key_id', { id: params.id });
    const isAmong = (ids: readonly string[]): boolean => ids.some((each) => each.endsWith(id.slice(-16)));

    const before = await list();
    const result = {
      changed: isAmong(before) !== present,
      id: params.id ?? id,
      key_id: id,
      short_id: id.slice(-8),
      fp: id.slice(-16),
      before,
    };
    if (!result.changed || checkMode) return result;
    const adding = async (): Promise<string[]> =>
      keyserver
        ? ['adv', '--no-tty', '--keyserver', keyserver, '--recv', id]
        : ['add', fetched ?? (await keyFile(context))];
    await runChecked(host, [...aptKey, ...(present ? await adding() : ['del', id])], {
      isolated: true,
      environment: PLAIN_LOCALE,
    });
    const after = await list();
    if (isAmong(after) === present) return { ...result, after };
    const what = present ? 'failed to add the key' : 'the key was not removed';
    throw new ModuleFailure(
      `apt-key did not return an error, but ${what} (check that the id is correct and *not* a subkey)`,
      { ...result, after },
    );
  },
});

type KeySource = {
  readonly url?: string;
  readonly data?: string;
  readonly file?: string;
  readonly validate_certs: boolean;
};

async function keyFile(context: ModuleContext<KeySource>): Promise<string> {
  const { url, data, file, validate_certs } = context.params;
  if (file !== undefined) return file;
  if (url !== undefined) return downloadToScratch(context, url, 'key', { validate_certs });
  if (data === undefined) throw new ModuleFailure('needed a URL but was not specified');
  const path = `${await context.host.scratch()}/key`;
  await context.host.writeFile(path, data);
  return path;
}
