import { join, resolve } from 'node:path';
import { isDict, rootIn, toStr, UnderstudyError, type Value } from '@understudy/core';
import {
  type CollectionFolder,
  collectionsIn,
  installCollection,
  installedIn,
  readCollection,
} from './collection-files.ts';
import type { Installation } from './installation.ts';
import { type CollectionRequirement, collectionRequirement } from './requirements.ts';
import { type GalaxyServer, httpOptions } from './server.ts';
import { compareVersions, isPrerelease, satisfies } from './versions.ts';

export interface CollectionOptions {
  /** Prefer the newest version to the installed one. */
  readonly upgrade: boolean;
  readonly takesPrereleases: boolean;
}

interface Candidate extends Pick<CollectionFolder, 'name' | 'version' | 'dependencies'> {
  /** Absent for one that is installed already. */
  readonly fetch?: () => Promise<CollectionFolder>;
}

interface Need extends CollectionRequirement {
  /** The collection that depends on it, unless the user asked for it. */
  readonly by?: string;
}

/** Chooses versions that satisfy every range, and only when all are fetched installs them. */
export async function installCollections(
  wanted: readonly CollectionRequirement[],
  path: string,
  installation: Installation,
  options: CollectionOptions,
): Promise<void> {
  const root = rootIn(path);
  // A run finds a collection in any of the configured places, but in no other.
  const configured = installation.settings.get('COLLECTIONS_PATHS').map(rootIn);
  const roots = configured.includes(root) ? [root, ...configured] : [root];
  const resolver = new Resolver(roots.flatMap(installedIn), installation, options);
  // Those with a fixed source come first: a range can then be met by one of them.
  const chosen = await resolver.resolve(
    [...wanted.filter(({ kind }) => kind !== 'galaxy'), ...wanted.filter(({ kind }) => kind === 'galaxy')],
    new Map(),
  );
  if (!chosen)
    throw new UnderstudyError(
      'failed',
      `Failed to resolve the requested dependencies map. Could not satisfy the following requirements:\n${[...resolver.unmet].join('\n')}`,
    );

  const fetched: CollectionFolder[] = [];
  for (const { fetch } of chosen.values()) if (fetch) fetched.push(await fetch());
  if (fetched.length === 0)
    installation.say(
      'Nothing to do. All requested collections are already installed. If you want to reinstall them, consider using `--force`.',
    );
  for (const collection of fetched) {
    const [label, destination] = [
      `${collection.name}:${collection.version}`,
      join(root, ...collection.name.split('.')),
    ];
    installation.say(`Installing '${label}' to '${destination}'`);
    installCollection(collection, destination);
    installation.say(`${label} was installed successfully`);
  }
}

class Resolver {
  readonly unmet = new Set<string>();
  private readonly sources = new Map<string, Promise<CollectionFolder[]>>();

  constructor(
    private readonly installed: readonly Candidate[],
    private readonly installation: Installation,
    private readonly options: CollectionOptions,
  ) {}

  /** Depth first, newest first, and back again from a dead end. */
  async resolve(
    needs: readonly Need[],
    chosen: ReadonlyMap<string, Candidate>,
  ): Promise<ReadonlyMap<string, Candidate> | undefined> {
    const [need, ...rest] = needs;
    if (!need) return chosen;
    const choose = (candidates: readonly Candidate[]): ReturnType<Resolver['resolve']> => {
      const fresh = candidates.filter(({ name }) => !chosen.has(name));
      return this.resolve(
        [...rest, ...fresh.flatMap((each) => this.needsOf(each))],
        new Map([...chosen, ...fresh.map((each) => [each.name, each] as const)]),
      );
    };
    if (need.kind !== 'galaxy')
      return choose((await this.fromSource(need)).map((found) => ({ ...found, fetch: async () => found })));

    const earlier = chosen.get(need.source);
    if (earlier && satisfies(earlier.version, need.version)) return choose([]);
    const alike = needs.filter(({ kind, source }) => kind === 'galaxy' && source === need.source);
    const ranges = alike.map(({ version }) => version ?? '*');
    for await (const candidate of earlier ? [] : this.candidates(need, ranges.join(','))) {
      const solution = await choose([candidate]);
      if (solution) return solution;
    }
    for (const { source, version = '*', by } of alike)
      this.unmet.add(`* ${source}:${version} (${by ? `dependency of ${by}` : 'direct request'})`);
    return undefined;
  }

  private needsOf({ name, version, dependencies }: Candidate): Need[] {
    if (!this.installation.withDependencies || !isDict(dependencies)) return [];
    const requirement = (source: Value, range: Value): Value =>
      new Map([
        ['name', source],
        ['version', toStr(range ?? '*')],
      ]);
    return [...dependencies].map(([source, range]) => ({
      ...collectionRequirement(requirement(source, range)),
      by: `${name}:${version}`,
    }));
  }

  private async *candidates({ source: name, server, by }: Need, range: string): AsyncGenerator<Candidate> {
    const { installation, options } = this;
    const isForced = by === undefined ? installation.force : installation.forceDependencies;
    const present = isForced
      ? undefined
      : this.installed.find((each) => each.name === name && satisfies(each.version, range));
    if (present && !options.upgrade) yield present;
    const isWanted = (version: string): boolean =>
      satisfies(version, range) && (options.takesPrereleases || !isPrerelease(version) || range.includes(version));
    const offers = [...(await this.offersOf(name, installation.servers(server)))].filter(([version]) =>
      isWanted(version),
    );
    for (const [version, galaxy] of offers.sort(([a], [b]) => compareVersions(b, a))) {
      if (version === present?.version) {
        yield present;
        continue;
      }
      const { url, http, sha256, dependencies } = await galaxy.collectionRelease(name, version);
      const fetch = async (): Promise<CollectionFolder> =>
        named(name, readCollection(await installation.staging.archive(url, http, sha256)));
      yield { name, version, dependencies, fetch };
    }
    if (present && options.upgrade) yield present;
  }

  /** Each version, with the first server that has it. One that fails is passed over, unless all do. */
  private async offersOf(name: string, servers: readonly GalaxyServer[]): Promise<Map<string, GalaxyServer>> {
    const offers = new Map<string, GalaxyServer>();
    let failures = 0;
    for (const server of servers) {
      try {
        for (const version of await server.collectionVersions(name)) offers.set(version, offers.get(version) ?? server);
      } catch (error) {
        if (!(error instanceof UnderstudyError) || ++failures === servers.length) throw error;
        this.installation.warn(`Skipping the Galaxy server ${server.name} for ${name}: ${error.message}`);
      }
    }
    return offers;
  }

  private fromSource(need: Need): Promise<CollectionFolder[]> {
    const key = `${need.source},${need.version}`;
    const found = this.sources.get(key) ?? this.read(need);
    this.sources.set(key, found);
    return found;
  }

  private async read({ kind, source, version }: Need): Promise<CollectionFolder[]> {
    const { staging, settings } = this.installation;
    const [repository = source, subfolder = ''] = source.split('#');
    const folder =
      kind === 'git'
        ? join(await staging.git(repository, version), subfolder)
        : kind === 'archive'
          ? await staging.archive(source, httpOptions(settings))
          : resolve(source);
    const found = collectionsIn(folder.replace(/\/+$/, ''));
    if (found.length === 0)
      throw new UnderstudyError(
        'failed',
        `${source} holds no collection: it has neither a MANIFEST.json nor a galaxy.yml`,
      );
    return found;
  }
}

function named(name: string, collection: CollectionFolder | undefined): CollectionFolder {
  if (collection?.name === name) return collection;
  throw new UnderstudyError('failed', `The server's download for ${name} holds ${collection?.name ?? 'no collection'}`);
}
