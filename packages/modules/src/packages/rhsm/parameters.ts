import type { ParamsOf } from '@understudy/core';

const text = (description: string) => ({ type: 'string', description }) as const;

export const SUBSCRIPTION_PARAMETERS = {
  properties: {
    state: {
      type: 'string',
      enum: ['present', 'absent'],
      default: 'present',
      description: 'Whether the host should be registered.',
    },
    username: text('The account.'),
    password: { ...text('Its password.'), secret: true },
    token: { ...text('An access token, in place of those.'), secret: true },
    activationkey: { ...text('An activation key, in place of those.'), secret: true },
    org_id: text('The organisation.'),
    environment: text('The environment, on a Satellite.'),
    auto_attach: { type: 'boolean', description: 'Attach the subscriptions that fit.' },
    pool_ids: {
      type: 'array',
      default: [],
      description: 'The pools to attach: each an id, or a dict of an id and a quantity.',
    },
    consumer_type: text('The type of unit to register.'),
    consumer_name: text('The name to register under.'),
    consumer_id: text('An earlier registration to take up again.'),
    force_register: { type: 'boolean', default: false, description: 'Register even if the host is registered.' },
    release: text('The release to stay on.'),
    server_hostname: text('The server.'),
    server_insecure: text('`1` to accept any certificate from it.'),
    server_prefix: text('The path of its service.'),
    server_port: text('Its port.'),
    server_proxy_hostname: text('A proxy.'),
    server_proxy_scheme: text('`http` or `https`, for the proxy.'),
    server_proxy_port: text("The proxy's port."),
    server_proxy_user: text('The account at the proxy.'),
    server_proxy_password: { ...text('Its password.'), secret: true },
    rhsm_baseurl: text('The address of the content.'),
    rhsm_repo_ca_cert: text('The authority that vouches for it.'),
    syspurpose: {
      type: 'object',
      description: 'What the host is for.',
      properties: {
        role: text('Its role.'),
        usage: text('Its usage.'),
        service_level_agreement: text('Its service level.'),
        addons: { type: 'array', items: { type: 'string' }, description: 'Its add-ons.' },
        sync: { type: 'boolean', default: false, description: 'Tell the server at once.' },
      },
    },
  },
  requiredTogether: [
    ['username', 'password'],
    ['server_proxy_hostname', 'server_proxy_port'],
    ['server_proxy_user', 'server_proxy_password'],
  ],
  mutuallyExclusive: [
    ['activationkey', 'token', 'username'],
    ['activationkey', 'consumer_id'],
    ['activationkey', 'environment'],
    ['activationkey', 'auto_attach'],
  ],
} as const;

export type SubscriptionParams = ParamsOf<typeof SUBSCRIPTION_PARAMETERS>;
