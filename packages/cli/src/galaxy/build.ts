import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UnderstudyError } from '@understudy/core';
import { create } from 'tar';
import { installCollection, readCollection } from './collection-files.ts';
import { Staging } from './staging.ts';

const REQUIRED_KEYS = ['namespace', 'name', 'version', 'readme', 'authors'];

/** Packs a collection's source as the tarball that Galaxy takes. Gives its name and the tarball's path. */
export async function buildCollection(
  folder: string,
  outputFolder: string,
  force: boolean,
): Promise<{ name: string; file: string }> {
  const collection = existsSync(join(folder, 'galaxy.yml')) ? readCollection(folder) : undefined;
  if (!collection)
    throw new UnderstudyError(
      'failed',
      `The collection galaxy.yml path '${join(folder, 'galaxy.yml')}' does not exist.`,
    );
  const { name, version, info } = collection;
  const missing = REQUIRED_KEYS.filter((key) => !info.has(key));
  if (missing.length > 0) throw new UnderstudyError('failed', `The galaxy.yml of ${name} lacks: ${missing.join(', ')}`);
  const file = join(outputFolder, `${name.replace('.', '-')}-${version}.tar.gz`);
  if (existsSync(file) && !force)
    throw new UnderstudyError('failed', `The file '${file}' already exists.`, {
      hint: 'With --force it is made anew.',
    });

  const staging = new Staging();
  try {
    const built = join(staging.folder(), 'built');
    installCollection(collection, built);
    mkdirSync(outputFolder, { recursive: true });
    const manifestsFirst = new Set(['MANIFEST.json', 'FILES.json', ...readdirSync(built).sort()]);
    await create({ file, cwd: built, gzip: true, portable: true }, [...manifestsFirst]);
  } finally {
    staging.remove();
  }
  return { name, file };
}
