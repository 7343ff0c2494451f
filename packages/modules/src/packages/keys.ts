import { type Host, ModuleFailure } from '@understudy/core';
import { READ_ONLY, runTool } from '../shared/commands.ts';

/** An id or fingerprint as gpg prints it, or undefined for text that is neither. */
export function keyIdOf(text: string): string | undefined {
  return /^(?:0X)?([0-9A-F]{8,})$/.exec(text.replaceAll(' ', '').toUpperCase())?.[1];
}

/** The fingerprints in a listing that gpg made `--with-colons`, each key's before those of its subkeys. */
export function fingerprintsIn(listing: string): string[] {
  return [...listing.matchAll(/^fpr:+([0-9A-F]+):/gm)].map(([, fingerprint = '']) => fingerprint);
}

/** The fingerprints of a key file on the host. The user's own keyring is not touched. */
export async function fingerprintsOf(host: Host, path: string): Promise<[string, ...string[]]> {
  const argv = [
    'gpg',
    '--homedir',
    await host.scratch(),
    '--batch',
    '--no-tty',
    '--with-colons',
    '--with-fingerprint',
    '--',
    path,
  ];
  const { stdout, stderr } = await runTool(host, argv, READ_ONLY);
  const [first, ...others] = fingerprintsIn(stdout);
  if (first === undefined) throw new ModuleFailure(`Unable to extract key from '${path}'`, { stdout, stderr });
  return [first, ...others];
}
