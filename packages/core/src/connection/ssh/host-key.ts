import { messageOf } from '../../errors/error.ts';
import type { ConnectionEnvironment } from '../api.ts';
import { sshFailure } from '../transport.ts';
import { addKnownKey, fingerprint, type KnownKey, keyType, knownKeys } from './known-hosts.ts';
import type { Route } from './route.ts';

const FAILED = 'Host key verification failed.';

/** `doubted`: the key has changed and checking is off. As with ssh, such a host gets no password and no agent. */
export type Trust = 'trusted' | 'doubted';

export function keysKnownFor({ hostKey }: Route): KnownKey[] {
  return knownKeys(hostKey.name, [...hostKey.userFiles, ...hostKey.globalFiles]);
}

/** The types of the keys that we know go first. Offered another, a good host would look changed. */
export function knownTypesFirst<Name extends string>(algorithms: readonly Name[], known: readonly KnownKey[]): Name[] {
  const isKnown = (name: string): boolean =>
    known.some(({ type, marker }) => !marker && type === name.replace(/^rsa-sha2-.*/, 'ssh-rsa'));
  return [...algorithms.filter(isKnown), ...algorithms.filter((name) => !isKnown(name))];
}

/** Decides on the key that a host has shown, as ssh does, and throws if it must be refused. */
export async function verifyHostKey(route: Route, key: Buffer, { ask, warn }: ConnectionEnvironment): Promise<Trust> {
  const { name, policy } = route.hostKey;
  const known = keysKnownFor(route);
  const plain = known.filter(({ marker }) => marker === undefined);
  const isThis = (entry: KnownKey): boolean => entry.key === key.toString('base64');
  const shown = `${keyType(key)} key ${fingerprint(key)}`;
  const revoked = known.find((entry) => entry.marker === '@revoked' && isThis(entry));
  if (revoked) throw sshFailure(`The ${shown} of ${name} is revoked in ${revoked.place}. ${FAILED}`);
  if (plain.some(isThis)) return 'trusted';
  if (plain[0]) {
    const changed = `REMOTE HOST IDENTIFICATION HAS CHANGED! ${name} showed the ${shown}, not the one in ${plain[0].place}.`;
    if (policy !== 'no') throw sshFailure(`${changed} ${FAILED}`);
    return 'doubted';
  }
  if (isKnownWithoutPort(route, isThis)) return 'trusted';
  const question = `The authenticity of host '${name}' can't be established. It has the ${shown}.\nAre you sure you want to continue connecting (yes/no)? `;
  const asked = policy === 'ask' && !route.batch ? await ask?.(question, { echo: true }) : undefined;
  if (policy === 'yes' || (policy === 'ask' && asked?.trim().toLowerCase() !== 'yes')) {
    throw sshFailure(`${name} is not a known host; it has the ${shown}. ${FAILED}`);
  }
  remember(route, key, warn);
  return 'trusted';
}

/** ssh accepts, on any port, a key that it knows for the host's usual one. */
function isKnownWithoutPort(route: Route, isThis: (entry: KnownKey) => boolean): boolean {
  const name = /^\[(.*)\]:\d+$/.exec(route.hostKey.name)?.[1];
  const entries =
    name === undefined ? [] : keysKnownFor({ ...route, hostKey: { ...route.hostKey, name } }).filter(isThis);
  return entries.length > 0 && entries.every(({ marker }) => marker === undefined);
}

function remember({ hostKey }: Route, key: Buffer, warn: (message: string) => void): void {
  const [file] = hostKey.userFiles;
  try {
    if (file !== undefined) addKnownKey(file, hostKey.name, key, hostKey.hash);
  } catch (error) {
    warn(`Failed to add ${hostKey.name} to the list of known hosts: ${messageOf(error)}`);
  }
}
