import type { ParamsOf } from '@understudy/core';

/** How helm and the k8s modules alike are told of a cluster. */
export const CLUSTER_PARAMETERS = {
  kubeconfig: { description: 'A kubeconfig file on the host, or its content as a dict.' },
  context: { type: 'string', description: 'The context of the kubeconfig, in place of its current one.' },
  host: { type: 'string', description: 'The address of the API server, as the host sees it.' },
  api_key: { type: 'string', secret: true, description: 'A bearer token.' },
  ca_cert: { type: 'string', format: 'path', aliases: ['ssl_ca_cert'], description: "The server's authority." },
  validate_certs: { type: 'boolean', aliases: ['verify_ssl'], description: "Check the server's certificate." },
} as const;

/** Each may also come from the host's environment, as `K8S_AUTH_` and its name. */
export const ACCESS_PARAMETERS = {
  ...CLUSTER_PARAMETERS,
  username: { type: 'string', description: 'A user for basic authentication.' },
  password: { type: 'string', secret: true, description: "That user's password." },
  client_cert: { type: 'string', format: 'path', aliases: ['cert_file'], description: 'A certificate to log in with.' },
  client_key: { type: 'string', format: 'path', aliases: ['key_file'], description: 'Its key.' },
  impersonate_user: { type: 'string', description: 'Act as this user.' },
  impersonate_groups: { type: 'array', items: { type: 'string' }, description: 'Act as a member of these groups.' },
  proxy: { type: 'string', description: 'An HTTP proxy, with its login in the address if it needs one.' },
  no_proxy: { type: 'string', description: 'Names that are reached without the proxy.' },
  proxy_headers: { type: 'object', secret: true, unsupported: 'put the login in the address of `proxy`' },
  persist_config: { type: 'boolean', default: false, takesNull: true, unsupported: 'a kubeconfig is never rewritten' },
} as const;

export type AccessParams = ParamsOf<{ properties: typeof ACCESS_PARAMETERS }>;

export const OBJECT_PARAMETERS = {
  api_version: { type: 'string', default: 'v1', aliases: ['api', 'version'], description: 'The group and version.' },
  kind: { type: 'string', description: 'The kind, or its plural or short name.' },
  name: { type: 'string', description: "The object's name." },
  namespace: { type: 'string', description: 'Its namespace.' },
} as const;

export const LABEL_SELECTORS = {
  type: 'array',
  items: { type: 'string' },
  default: [],
  description: 'Only objects whose labels match all of these.',
} as const;

export const FIELD_SELECTORS = {
  ...LABEL_SELECTORS,
  description: 'Only objects whose fields match all of these.',
} as const;

export const HIDDEN_FIELDS = {
  type: 'array',
  items: { type: 'string' },
  description: 'Fields to leave out of the result, such as `metadata.managedFields`.',
} as const;
