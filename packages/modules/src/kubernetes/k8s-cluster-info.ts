import { type DataObject, type Dict, defineModule } from '@understudy/core';
import { ApiClient, isStatus } from './api/client.ts';
import { ACCESS_PARAMETERS } from './api/parameters.ts';
import { kindsOf } from './api/resource.ts';
import { dictsAt, dig, textAt } from './fields.ts';

export default defineModule({
  name: 'kubernetes.core.k8s_cluster_info',
  summary: "Reads a cluster's version and the kinds that it serves.",
  notes: ['`version.client` is `understudy`. `connection` names only the certificate files that the task gave.'],
  parameters: {
    properties: {
      invalidate_cache: { type: 'boolean', default: true, description: 'Has no effect: nothing is cached.' },
      ...ACCESS_PARAMETERS,
    },
  },
  returns: {
    apis: 'The kinds, by `apiVersion`.',
    connection: 'How the server was reached.',
    version: "The server's version, as `server.kubernetes`.",
  },
  supportsCheckMode: true,

  async run(context) {
    const { client_cert = null, ca_cert = null, username = null } = context.params;
    const client = await ApiClient.open(context);
    const { server: host, verifies: verify_ssl, proxy } = client.server;
    const [kubernetes, apis] = await Promise.all([client.call('GET', '/version'), describeApis(client)]);
    const login = { cert_file: client_cert, ssl_ca_cert: ca_cert, username, password: null };
    const connection = { ...login, host, proxy: proxy?.origin ?? null, verify_ssl };
    return { changed: false, apis, connection, version: { client: 'understudy', server: { kubernetes } } };
  },
});

async function describeApis(client: ApiClient): Promise<DataObject> {
  const groups = dictsAt(await client.call('GET', '/apis'), 'groups');
  const preferred = ['v1', ...groups.map((group) => textAt(group, 'preferredVersion', 'groupVersion'))];
  const versions = groups.flatMap((group) => dictsAt(group, 'versions')).map((each) => textAt(each, 'groupVersion'));
  const apis: Record<string, DataObject> = {};
  for (const version of ['v1', ...versions.filter((each) => each !== undefined)]) {
    const kinds = await kindsOf(client, version).catch(unlessDown);
    const described = kinds.map((kind) => [textAt(kind, 'kind'), describeKind(kind, preferred.includes(version))]);
    if (described.length > 0) apis[version] = Object.fromEntries(described);
  }
  return apis;
}

/** An API that an add-on serves, such as that of metrics, is listed even while the add-on is down. */
function unlessDown(error: unknown): Dict[] {
  if (isStatus(error, 503)) return [];
  throw error;
}

function describeKind(kind: Dict, preferred: boolean): DataObject {
  return {
    categories: dig(kind, 'categories') ?? [],
    name: dig(kind, 'name'),
    namespaced: dig(kind, 'namespaced'),
    preferred,
    short_names: dig(kind, 'shortNames') ?? [],
    singular_name: textAt(kind, 'singularName') ?? textAt(kind, 'name')?.slice(0, -1),
  };
}
