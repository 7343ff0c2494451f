import { createHash, randomBytes } from 'node:crypto';
import { basicAuthorization, type HttpRequest, targetOf } from './request.ts';

/** The Authorization header that meets a server's challenge, if the request has a login and we know the scheme. */
export function answerChallenge(challenge: string, request: HttpRequest): string | undefined {
  const { login, method } = request;
  if (!login) return undefined;
  if (!/\bdigest\s/i.test(challenge)) return /\bbasic\b/i.test(challenge) ? basicAuthorization(login) : undefined;
  const pairs = [...challenge.matchAll(/(\w+)=(?:"([^"]*)"|([^\s,]*))/g)];
  const {
    realm = '',
    nonce = '',
    qop,
    opaque,
    algorithm = 'MD5',
  }: Record<string, string | undefined> = Object.fromEntries(
    pairs.map(([, name = '', quoted, bare]) => [name.toLowerCase(), quoted ?? bare]),
  );
  const hashName = { MD5: 'md5', SHA: 'sha1', 'SHA-256': 'sha256' }[algorithm.toUpperCase()];
  if (!hashName) return undefined;
  const hash = (...parts: string[]): string => createHash(hashName).update(parts.join(':')).digest('hex');
  const [uri, cnonce] = [targetOf(request), randomBytes(8).toString('hex')];
  const counted = qop ? ['00000001', cnonce, 'auth'] : [];
  const response = hash(hash(login.user, realm, login.password), nonce, ...counted, hash(method, uri));
  const fields = Object.entries({ username: login.user, realm, nonce, uri, response, opaque, algorithm });
  const quoted = fields.flatMap(([name, value]) => (value === undefined ? [] : [`${name}="${value}"`]));
  return `Digest ${[...quoted, ...(qop ? ['qop=auth', 'nc=00000001', `cnonce="${cnonce}"`] : [])].join(', ')}`;
}
