import { type DataObject, type Dict, ModuleFailure, toDict, type Value } from '@understudy/core';
import { dictsAt, dig, textAt } from '../fields.ts';
import { type ApiClient, type Call, isStatus, unlessMissing } from './client.ts';

const PAGE_SIZE = '500';
/** A kind that was defined a moment ago takes a little while to be served. */
const NEW_KIND_SECONDS = 2;

const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  'strategic-merge': 'application/strategic-merge-patch+json',
  json: 'application/json-patch+json',
  apply: 'application/apply-patch+yaml',
} as const;

export interface ObjectKey {
  readonly name?: string | undefined;
  readonly namespace?: string | undefined;
  /** Such as `scale` or `eviction`. */
  readonly subresource?: string | undefined;
}

export interface Selection extends ObjectKey {
  readonly label_selectors?: readonly string[] | undefined;
  readonly field_selectors?: readonly string[] | undefined;
}

export function objectKeyOf(object: Dict): ObjectKey {
  return { name: textAt(object, 'metadata', 'name'), namespace: textAt(object, 'metadata', 'namespace') };
}

/** The objects of one kind on a server. */
export class Resource {
  constructor(
    readonly client: ApiClient,
    readonly apiVersion: string,
    readonly kind: string,
    private readonly plural: string,
    readonly isNamespaced: boolean,
  ) {}

  /** Asks the server for a kind, by its name, its plural, its singular or a short name. */
  static async find(client: ApiClient, apiVersion: string, kind: string): Promise<Resource | undefined> {
    const all = await kindsOf(client, apiVersion);
    const found = ['kind', 'name', 'singularName', 'shortNames']
      .map((key) => all.find((each) => [dig(each, key)].flat().includes(kind)))
      .find(Boolean);
    const [name, plural] = [textAt(found, 'kind'), textAt(found, 'name')];
    return name && plural
      ? new Resource(client, apiVersion, name, plural, dig(found, 'namespaced') === true)
      : undefined;
  }

  static pods(client: ApiClient): Resource {
    return new Resource(client, 'v1', 'Pod', 'pods', true);
  }

  static async require(client: ApiClient, apiVersion: string, kind: string): Promise<Resource> {
    const resource = await client
      .startClock()
      .until(NEW_KIND_SECONDS, 0.2, () => Resource.find(client, apiVersion, kind));
    if (resource) return resource;
    throw new ModuleFailure(
      `Failed to find exact match for ${apiVersion}.${kind} by [kind, name, singularName, shortNames]`,
    );
  }

  /** Undefined when it does not exist. Without a namespace, a name of a namespaced kind finds nothing. */
  async get(objectKey: ObjectKey): Promise<Dict | undefined> {
    return this.isNamespaced && !objectKey.namespace ? undefined : this.read(objectKey).catch(unlessMissing);
  }

  async read(objectKey: ObjectKey): Promise<Dict> {
    return this.client.call('GET', this.objectPath(objectKey));
  }

  /** Reads page by page. If the listing expires on the way, it is read again in one piece. */
  async list(selection: Selection, limit = PAGE_SIZE): Promise<Dict[]> {
    const query = {
      labelSelector: selection.label_selectors?.join(','),
      fieldSelector: selection.field_selectors?.join(','),
      limit,
    };
    const pages: Dict[] = [];
    let next: string | undefined;
    try {
      do {
        pages.push(
          await this.client.call('GET', this.path(selection.namespace), { query: { ...query, continue: next } }),
        );
        next = textAt(pages.at(-1), 'metadata', 'continue');
      } while (next);
    } catch (error) {
      if (isStatus(error, 410) && next) return this.list(selection, '');
      throw error;
    }
    const type = toDict({ apiVersion: this.apiVersion, kind: this.kind });
    return pages.flatMap((page) => dictsAt(page, 'items')).map((item) => new Map([...item, ...type]));
  }

  /** The named object, or else all that the selectors match. */
  async select(selection: Selection): Promise<Dict[]> {
    if (!selection.name) return this.list(selection);
    const object = await this.get(selection);
    return object ? [object] : [];
  }

  async create(object: Dict): Promise<Dict> {
    return this.client.call('POST', this.path(this.namespaceOf(objectKeyOf(object))), { body: object });
  }

  async replace(object: Dict): Promise<Dict> {
    return this.client.call('PUT', this.objectPath(objectKeyOf(object)), { body: object });
  }

  async patch(objectKey: ObjectKey, type: keyof typeof PATCH_TYPES, body: Value, query?: Call['query']): Promise<Dict> {
    return this.client.call('PATCH', this.objectPath(objectKey), { body, contentType: PATCH_TYPES[type], query });
  }

  /** Undefined when it was gone already. */
  async delete(objectKey: ObjectKey, options: DataObject): Promise<Dict | undefined> {
    return this.client
      .call('DELETE', this.objectPath(objectKey), { body: this.deleteOptions(options) })
      .catch(unlessMissing);
  }

  /** A 429 says that a disruption budget forbids it for now. */
  async evict(objectKey: ObjectKey, options: DataObject): Promise<Dict | undefined> {
    const metadata = { name: objectKey.name, namespace: objectKey.namespace };
    const body = toDict({
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata,
      deleteOptions: this.deleteOptions(options),
    });
    const path = this.objectPath({ ...objectKey, subresource: 'eviction' });
    return this.client.call('POST', path, { body, once: true }).catch(unlessMissing);
  }

  /** Where a deletion has a body, the server reads its options there alone: also that it is a dry run. */
  private deleteOptions(options: DataObject): Dict {
    return toDict({
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      ...options,
      dryRun: this.client.isDryRun ? ['All'] : undefined,
    });
  }

  private path(namespace: string | undefined): string {
    const scope = this.isNamespaced && namespace ? `/namespaces/${segment(namespace)}` : '';
    return `${groupPath(this.apiVersion)}${scope}/${this.plural}`;
  }

  objectPath(objectKey: ObjectKey): string {
    if (!objectKey.name) throw new ModuleFailure(`name is required for ${this.apiVersion}.${this.kind}`);
    return [this.path(this.namespaceOf(objectKey)), segment(objectKey.name), objectKey.subresource]
      .filter(Boolean)
      .join('/');
  }

  private namespaceOf({ namespace }: ObjectKey): string | undefined {
    if (this.isNamespaced && !namespace)
      throw new ModuleFailure(`Namespace is required for ${this.apiVersion}.${this.kind}`);
    return namespace;
  }
}

/** What the server says of each kind in a version of a group, without the subresources. */
export async function kindsOf(client: ApiClient, apiVersion: string): Promise<Dict[]> {
  const listing = await client.call('GET', groupPath(apiVersion)).catch(unlessMissing);
  return dictsAt(listing, 'resources').filter((each) => !textAt(each, 'name')?.includes('/'));
}

function groupPath(apiVersion: string): string {
  return `${apiVersion.includes('/') ? '/apis' : '/api'}/${apiVersion.split('/').map(segment).join('/')}`;
}

/** An address would resolve dots, and so name a whole collection in place of one object. */
function segment(name: string): string {
  if (name === '.' || name === '..') throw new ModuleFailure(`'${name}' cannot be a name in Kubernetes`);
  return encodeURIComponent(name);
}
