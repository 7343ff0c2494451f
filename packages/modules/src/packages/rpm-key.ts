import { defineModule, ModuleFailure } from '@understudy/core';
import { linesOf, READ_ONLY, runChecked, runTool } from '../shared/commands.ts';
import { downloadToScratch } from '../shared/download.ts';
import { fingerprintsOf, keyIdOf } from './keys.ts';

export default defineModule({
  name: 'ansible.builtin.rpm_key',
  summary: "Adds a signing key to rpm's database, or removes it.",
  parameters: {
    properties: {
      key: { type: 'string', description: "A URL or a path on the host; for removing, also the key's id." },
      state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it is wanted.' },
      fingerprint: {
        type: 'array',
        items: { type: 'string' },
        description: 'The key must have one of these fingerprints.',
      },
      validate_certs: { type: 'boolean', default: true, description: "Verify the certificate of the URL's server." },
    },
    required: ['key'],
  },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, checkMode } = context;
    const { key, validate_certs, fingerprint = [] } = params;
    const given = keyIdOf(key);
    const path = key.includes('://') ? await downloadToScratch(context, key, 'key', { validate_certs }) : key;
    if (given === undefined && (await host.stat(path, { follow: true })) === undefined)
      throw new ModuleFailure(`Not a valid key ${key}`);
    const ids = given === undefined ? await fingerprintsOf(host, path) : ([given] as const);
    // rpm keeps a key as a package, whose version is the end of its fingerprint.
    const listed = await runTool(host, ['rpm', '-q', '--queryformat', '%{VERSION}\\n', 'gpg-pubkey'], READ_ONLY);
    const version = linesOf(listed.stdout).find(
      (each) => ids[0].endsWith(each.toUpperCase()) || each.toUpperCase().endsWith(ids[0]),
    );

    if (params.state === 'absent') {
      if (version !== undefined && !checkMode)
        await runChecked(host, ['rpm', '--erase', '--allmatches', `gpg-pubkey-${version}`]);
      return { changed: version !== undefined };
    }
    if (version !== undefined) return { changed: false };
    if (given !== undefined) throw new ModuleFailure('When importing a key, a valid file must be given');
    if (fingerprint.length > 0 && !fingerprint.some((each) => keyIdOf(each) === ids[0])) {
      throw new ModuleFailure(
        `The specified fingerprint, '${fingerprint.join(', ')}', does not match the key fingerprint '${ids[0]}'`,
      );
    }
    if (!checkMode) await runChecked(host, ['rpm', '--import', path]);
    return { changed: true };
  },
});
