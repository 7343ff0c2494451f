import { text as readText } from 'node:stream/consumers';
import { fromJson, isDict, parseBoolean, type Settings, toStr, UnderstudyError, type Value } from '@understudy/core';
import { get, type HttpOptions } from './http.ts';
import { text } from './requirements.ts';
import { newestRoleVersion } from './versions.ts';

export interface Download {
  readonly version: string;
  readonly url: string;
  readonly sha256?: string | undefined;
  readonly http: HttpOptions;
}

export interface CollectionRelease extends Download {
  readonly dependencies: Value | undefined;
}

/** A Galaxy server: collections by version 3 of its API, and roles by version 1. */
export class GalaxyServer {
  private roots: Promise<{ base: URL; versions: Value | undefined }> | undefined;

  constructor(
    readonly name: string,
    readonly url: string,
    private readonly http: HttpOptions,
  ) {}

  async collectionVersions(name: string): Promise<string[]> {
    const entries = await this.allPages(
      await this.address('v3', `collections/${name.replace('.', '/')}/versions/?limit=100`),
    );
    return entries.flatMap((entry) => text(entry, 'version') ?? []);
  }

  async collectionRelease(name: string, version: string): Promise<CollectionRelease> {
    const address = await this.address('v3', `collections/${name.replace('.', '/')}/versions/${version}/`);
    const release = await this.json(address);
    const url = text(release, 'download_url');
    if (url === undefined)
      throw new UnderstudyError('failed', `${this.url} lists ${name}:${version}, but has no download for it`);
    const dependencies = memberOf(memberOf(release, 'metadata'), 'dependencies');
    return {
      version,
      url: new URL(url, address).href,
      sha256: text(memberOf(release, 'artifact'), 'sha256'),
      dependencies,
      http: this.http,
    };
  }

  /** The wanted version of a role, or else its newest, or else its default branch. */
  async role(fullName: string, wanted: string | undefined): Promise<Download | undefined> {
    const dot = fullName.lastIndexOf('.');
    const query = new URLSearchParams({ owner__username: fullName.slice(0, dot), name: fullName.slice(dot + 1) });
    const [role] = await this.allPages(await this.address('v1', `roles/?${query}`));
    if (role === undefined) return undefined;
    const releases = await this.allPages(await this.address('v1', `roles/${text(role, 'id')}/versions/?page_size=50`));
    const versions = releases.flatMap((release) => text(release, 'name') ?? []);
    const branch = text(role, 'github_branch') || 'master';
    const version = wanted ?? newestRoleVersion(versions) ?? branch;
    if (versions.length > 0 && version !== branch && !versions.includes(version)) {
      throw new UnderstudyError(
        'failed',
        `the specified version (${version}) of ${fullName} was not found in the list of available versions (${versions.join(', ')}).`,
      );
    }
    const listed = text(
      releases.find((release) => text(release, 'name') === version),
      'download_url',
    );
    return {
      version,
      url:
        listed ??
        `https://github.com/${text(role, 'github_user')}/${text(role, 'github_repo')}/archive/${version}.tar.gz`,
      http: this.http,
    };
  }

  private async address(version: string, path: string): Promise<URL> {
    this.roots ??= this.discover();
    const { base, versions } = await this.roots;
    return new URL(path, new URL((text(versions, version) ?? version).replace(/\/?$/, '/'), base));
  }

  /** The configured address may or may not end in `api/`. */
  private async discover(): Promise<{ base: URL; versions: Value | undefined }> {
    const given = new URL(this.url.replace(/\/?$/, '/'));
    for (const base of given.pathname.includes('/api/') ? [given] : [new URL('api/', given), given]) {
      const versions = memberOf(await this.json(base), 'available_versions');
      if (versions) return { base, versions };
    }
    throw new UnderstudyError('failed', `${this.url} does not answer as a Galaxy server`);
  }

  private async allPages(first: URL): Promise<Value[]> {
    const entries: Value[] = [];
    for (let address: URL | undefined = first; address; ) {
      const page: Value | undefined = await this.json(address);
      entries.push(...[memberOf(page, 'data') ?? memberOf(page, 'results') ?? []].flat());
      const next: string | undefined =
        text(memberOf(page, 'links'), 'next') ?? text(page, 'next_link') ?? text(page, 'next');
      address = next === undefined ? undefined : new URL(next, address);
    }
    return entries;
  }

  private async json(address: URL): Promise<Value | undefined> {
    const response = await get(address.href, this.http);
    const body = response && (await readText(response));
    return body?.trimStart().startsWith('{') ? fromJson(body) : undefined;
  }
}

function memberOf(value: Value | undefined, key: string): Value | undefined {
  return isDict(value) ? value.get(key) : undefined;
}

/** The servers of `server_list`, or the one of `server`. A name or an address picks just one. */
export function serversOf(settings: Settings, chosen: string | undefined, token: string | undefined): GalaxyServer[] {
  const listed = settings.get('GALAXY_SERVER_LIST').map((name) => configuredServer(name, settings));
  const at = (url: string): GalaxyServer =>
    new GalaxyServer(url, url, httpOptions(settings, url, token && `Token ${token}`));
  if (chosen !== undefined) return [listed.find(({ name, url }) => name === chosen || url === chosen) ?? at(chosen)];
  return listed.length > 0 ? listed : [at(settings.get('GALAXY_SERVER'))];
}

function configuredServer(name: string, settings: Settings): GalaxyServer {
  const option = (key: string): string | undefined =>
    settings.environment[`ANSIBLE_GALAXY_SERVER_${name}_${key}`.toUpperCase()] ??
    settings.entry(`galaxy_server.${name}`, key);
  const [url, token, username] = ['url', 'token', 'username'].map(option);
  if (url === undefined) throw new UnderstudyError('usage', `The Galaxy server '${name}' has no url`);
  if (option('auth_url'))
    throw new UnderstudyError(
      'unsupported',
      `The Galaxy server '${name}' uses auth_url, which Understudy does not support`,
    );
  const basic = username && `Basic ${Buffer.from(`${username}:${toStr(option('password') ?? '')}`).toString('base64')}`;
  const http = httpOptions(settings, url, token ? `Token ${token}` : basic);
  return new GalaxyServer(name, url, {
    ...http,
    verifiesCertificates: parseBoolean(option('validate_certs')) ?? http.verifiesCertificates,
  });
}

export function httpOptions(settings: Settings, url?: string, authorization?: string): HttpOptions {
  return {
    environment: settings.environment,
    verifiesCertificates: !settings.get('GALAXY_IGNORE_CERTS'),
    timeoutSeconds: settings.get('GALAXY_SERVER_TIMEOUT'),
    credentials:
      url && authorization ? { origin: new URL(url).origin, headers: { Authorization: authorization } } : undefined,
  };
}
