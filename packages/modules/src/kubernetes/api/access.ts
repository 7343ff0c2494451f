import type { ConnectionOptions } from 'node:tls';
import { basicAuthorization, type Dict, type Host, parseBoolean, proxyFor, toDict, type Value } from '@understudy/core';
import { readRequired } from '../../shared/commands.ts';
import { dig, textAt } from '../fields.ts';
import { execCredential } from './exec-credential.ts';
import { AccessFailure, type Context, type Entry, pathIn, readContext } from './kubeconfig.ts';
import { ACCESS_PARAMETERS, type AccessParams } from './parameters.ts';

type Environment = Readonly<Record<string, string>>;
type Given = (name: keyof AccessParams) => Value | undefined;

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';
const UNSUPPORTED_USER_FIELDS = ['auth-provider', 'as', 'as-uid', 'as-groups', 'as-user-extra'];

/** All that it takes to speak to one API server. */
export interface Access {
  readonly server: string;
  readonly verifies: boolean;
  readonly tls: ConnectionOptions;
  readonly proxy: URL | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly impersonatedGroups: string[];
}

/** Reads a parameter, or else its variable in the host's environment, under its name or an alias. */
export function parameterReader(params: Partial<AccessParams>, environment: Environment): Given {
  return (name) => {
    const schema = ACCESS_PARAMETERS[name];
    const names = [name, ...('aliases' in schema ? schema.aliases : [])];
    return params[name] ?? names.map((each) => environment[`K8S_AUTH_${each.toUpperCase()}`]).find(Boolean);
  };
}

/** The task's own parameters override what the host's kubeconfig or service account says. */
export async function resolveAccess(host: Host, params: AccessParams): Promise<Access> {
  const { environment } = await host.identity();
  const given = parameterReader(params, environment);
  const context = await chooseContext(host, given, environment);
  const cluster = context.cluster.fields;
  const server = (textAt(given('host')) ?? textAt(cluster, 'server') ?? '').replace(/\/+$/, '');
  if (!/^https?:/.test(server) || !URL.canParse(server)) throw new AccessFailure(`'${server}' is not an HTTP address`);

  const login = await loginOf(host, context);
  const file = (name: keyof AccessParams): Promise<Buffer> | undefined => {
    const path = textAt(given(name));
    return path === undefined ? undefined : readRequired(host, path);
  };
  const tls = {
    ca: await (file('ca_cert') ?? material(host, context.cluster, 'certificate-authority')),
    cert: (await file('client_cert')) ?? login.cert,
    key: (await file('client_key')) ?? login.key ?? (await file('client_cert')),
    servername: textAt(cluster, 'tls-server-name'),
  };
  return {
    server,
    verifies: parseBoolean(given('validate_certs') ?? dig(cluster, 'insecure-skip-tls-verify') !== true) ?? true,
    tls: Object.fromEntries(Object.entries(tls).filter(([, value]) => value !== undefined)),
    proxy: proxyOf(new URL(server), given, cluster),
    headers: headersOf(given, login.authorization),
    impersonatedGroups: params.impersonate_groups ?? textAt(given('impersonate_groups'))?.split(',') ?? [],
  };
}

async function chooseContext(host: Host, given: Given, environment: Environment): Promise<Context> {
  const has = (...names: (keyof AccessParams)[]): boolean => names.every(given);
  if (has('host') && (has('api_key') || has('username', 'password') || has('client_cert', 'client_key')))
    return contextOf({}, {});
  const inPod = has('kubeconfig') || has('context') ? undefined : await serviceAccount(host, environment);
  const source = given('kubeconfig') ?? (environment.KUBECONFIG || '~/.kube/config');
  return inPod ?? readContext(host, source, textAt(given('context')));
}

async function serviceAccount(host: Host, environment: Environment): Promise<Context | undefined> {
  const { KUBERNETES_SERVICE_HOST: address, KUBERNETES_SERVICE_PORT: port } = environment;
  if (!address || !port || !(await host.readFile(`${SERVICE_ACCOUNT}/token`))) return undefined;
  const server = `https://${address.includes(':') ? `[${address}]` : address}:${port}`;
  return contextOf({ server, 'certificate-authority': 'ca.crt' }, { tokenFile: 'token' });
}

function contextOf(cluster: Environment, user: Environment): Context {
  const folder = SERVICE_ACCOUNT;
  return { cluster: { fields: toDict(cluster), folder }, user: { fields: toDict(user), folder } };
}

interface Login {
  readonly authorization: string | undefined;
  readonly cert: Buffer | string | undefined;
  readonly key: Buffer | string | undefined;
}

async function loginOf(host: Host, context: Context): Promise<Login> {
  const { user } = context;
  const refused = UNSUPPORTED_USER_FIELDS.find((name) => dig(user.fields, name) !== undefined);
  if (refused) throw new AccessFailure(`Understudy does not support '${refused}' in a kubeconfig`);
  const tokenFile = textAt(user.fields, 'tokenFile');
  const stored =
    textAt(user.fields, 'token') ?? (tokenFile && String(await readRequired(host, pathIn(user, tokenFile))));
  const issued = !stored && dig(user.fields, 'exec') ? await execCredential(host, context) : undefined;
  const token = stored ?? textAt(issued, 'token');
  return {
    authorization: authorizationOf(token, dig(user.fields, 'username'), dig(user.fields, 'password')),
    cert: textAt(issued, 'clientCertificateData') ?? (await material(host, user, 'client-certificate')),
    key: textAt(issued, 'clientKeyData') ?? (await material(host, user, 'client-key')),
  };
}

/** A certificate or key, which an entry gives either inline or by its path. */
async function material(host: Host, entry: Entry, name: string): Promise<Buffer | undefined> {
  const [data, path] = [textAt(entry.fields, `${name}-data`), textAt(entry.fields, name)];
  if (data) return Buffer.from(data, 'base64');
  return path ? readRequired(host, pathIn(entry, path)) : undefined;
}

function authorizationOf(...values: readonly (Value | undefined)[]): string | undefined {
  const [token, user, password] = values.map((value) => textAt(value));
  if (token) return `Bearer ${token.trim()}`;
  return user && password ? basicAuthorization({ user, password }) : undefined;
}

function headersOf(given: Given, stored: string | undefined): Access['headers'] {
  const authorization = authorizationOf(given('api_key'), given('username'), given('password')) ?? stored;
  const user = textAt(given('impersonate_user'));
  return {
    ...(authorization && { Authorization: authorization }),
    ...(user && { 'Impersonate-User': user }),
  };
}

function proxyOf(server: URL, given: Given, cluster: Dict): URL | undefined {
  const address = textAt(given('proxy')) ?? textAt(cluster, 'proxy-url') ?? '';
  const proxy = proxyFor(server, {
    http_proxy: address,
    https_proxy: address,
    no_proxy: textAt(given('no_proxy')) ?? '',
  });
  if (proxy && proxy.protocol !== 'http:') throw new AccessFailure('Understudy supports only http:// proxies');
  return proxy;
}
