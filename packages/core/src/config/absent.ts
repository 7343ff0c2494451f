import type { ErrorSubcode } from '../errors/codes.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Origin } from '../errors/origin.ts';
import { suggest } from '../errors/suggest.ts';
import { splitFullName } from './collections.ts';
import { knownCollections, knownNames } from './known-names.ts';
import { BUILTIN } from './routing.ts';

// What can be said of a name whose collection is not installed.

export function howToInstall(collection: string, isOutdated = false): string {
  const command = `understudy galaxy collection install ${collection}`;
  return isOutdated ? `Upgrade its collection with: ${command} --upgrade` : `Install its collection with: ${command}`;
}

/** A name cannot be resolved, and the collection that it names is not there. */
export class NotInstalled extends UnderstudyError {
  constructor(code: ErrorSubcode, message: string, collection: string, origin: Origin | undefined) {
    super(code, message, { origin, hint: howToInstall(collection) });
  }
}

/**
 * Whether a module may well exist. A name that the table lacks may be of a later release or a smaller collection, so it
 * counts as misspelt only if it is close to one that the table has.
 */
export function isPlausibleModule(fullName: string): boolean {
  const { collection = BUILTIN, rest = '' } = splitFullName(fullName) ?? {};
  if (collection === BUILTIN) return false;
  const known = knownCollections();
  if (!known.includes(collection)) return known.some(inNamespaceOf(collection)) && !isCloseTo(collection, known);
  const modules = knownNames('modules', collection);
  return modules.has(rest) || !isCloseTo(rest, modules.keys());
}

/** The full names that a misspelt one may have been meant for. */
export function knownModulesNear(fullName: string): string[] {
  const { collection, rest } = splitFullName(fullName) ?? {};
  if (collection === undefined) return [...knownNames('modules', BUILTIN).keys()];
  if (!knownCollections().includes(collection)) return knownCollections().map((each) => `${each}.${rest}`);
  return [...knownNames('modules', collection).keys()].map((name) => `${collection}.${name}`);
}

function inNamespaceOf(collection: string): (other: string) => boolean {
  return (other) => other.split('.')[0] === collection.split('.')[0];
}

/** One slip of the fingers away. */
function isCloseTo(name: string, known: Iterable<string>): boolean {
  return suggest(name, known, 1) !== undefined;
}
