import type { Duplex } from 'node:stream';
import ssh2, { type AnyAuthMethod, type AuthenticationType, type Client } from 'ssh2';
import { deferred } from '../../concurrency/promises.ts';
import { messageOf, UnderstudyError } from '../../errors/error.ts';
import type { ConnectionEnvironment } from '../api.ts';
import { sshFailure } from '../transport.ts';
import { keysKnownFor, knownTypesFirst, type Trust, verifyHostKey } from './host-key.ts';
import type { Keyring } from './keyring.ts';
import type { Route } from './route.ts';

/** sshd's own default limit on logging in, which includes a person's time at a prompt. */
const LOGIN_GRACE_MS = 120_000;

/** The host has said no, so trying again would only lock an account or hide a warning. */
export class Refusal extends UnderstudyError {
  constructor(message: string) {
    super('unreachable', message);
  }
}

/** The host offers only algorithms that the built-in client lacks, such as a post-quantum key exchange. */
export class NoCommonAlgorithm extends Refusal {}

export interface HandshakeContext {
  readonly route: Route;
  readonly password: string | undefined;
  readonly keyring: Keyring;
  readonly environment: ConnectionEnvironment;
}

export interface Established {
  readonly client: Client;
  readonly trust: Trust;
}

/** Exchanges keys and logs in, over a stream that reaches the host's sshd. */
export async function handshake(socket: Duplex, context: HandshakeContext): Promise<Established> {
  const { route, environment } = context;
  const client = new ssh2.Client();
  const outcome = deferred();
  const state: { trust: Trust; key?: Buffer } = { trust: 'doubted' };
  const fail = (reason: string): void => outcome.reject(sshFailure(reason));
  const timer =
    route.timeoutSeconds &&
    setTimeout(fail, route.timeoutSeconds * 1000, 'Connection timed out during banner exchange');
  const verify = (key: Buffer, answer: (valid: boolean) => void): void => {
    clearTimeout(timer);
    // A later exchange, for new session keys, must show the same host.
    if (state.key) {
      answer(state.key.equals(key));
      return;
    }
    verifyHostKey(route, key, environment).then(
      (trust) => {
        Object.assign(state, { trust, key });
        answer(true);
      },
      (error) => outcome.reject(new Refusal(messageOf(error))),
    );
  };
  client
    .once('ready', outcome.resolve)
    .once('close', () => fail(`Connection closed by ${route.host} port ${route.port}`));
  // An agent that will not sign is no end: ssh2 goes on to the next key.
  client.on('error', ({ level, message }) => {
    if (message.includes('no matching')) outcome.reject(new NoCommonAlgorithm(message));
    else if (level !== 'agent') fail(message);
  });
  client.connect({
    ...clientSettings(route),
    sock: socket,
    hostVerifier: verify,
    authHandler: authenticator(context, () => state.trust, outcome.reject),
  });
  try {
    await outcome.promise;
    return { client, trust: state.trust };
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

function clientSettings(route: Route): ssh2.ConnectConfig {
  const { kexalgorithms: kex, ciphers: cipher, macs: hmac, hostkeyalgorithms } = route.algorithms;
  return {
    username: route.user,
    agent: route.agent,
    algorithms: {
      kex,
      cipher,
      hmac,
      serverHostKey: knownTypesFirst(hostkeyalgorithms, keysKnownFor(route)),
      compress: ['none'],
    },
    readyTimeout: LOGIN_GRACE_MS,
    keepaliveInterval: route.keepalive.seconds * 1000,
    keepaliveCountMax: route.keepalive.count,
  };
}

function authenticator(
  context: HandshakeContext,
  trust: () => Trust,
  fail: (error: unknown) => void,
): ssh2.AuthHandlerMiddleware {
  const { user, host } = context.route;
  let allowed: readonly string[] | undefined;
  const attempts = attemptsFor(context, trust, (method) => allowed?.includes(method) ?? true);
  return (left: AuthenticationType[] | null, _partial, next) => {
    allowed = left ?? allowed;
    const denied = `${user}@${host}: Permission denied (${allowed?.join(',') ?? 'publickey'}).`;
    const refusal = context.password ? `Invalid/incorrect password: ${denied}` : sshFailure(denied).message;
    attempts.next().then(({ value }) => (value ? next(value) : fail(new Refusal(refusal))), fail);
  };
}

/** Starts with a real attempt, not with asking what is allowed, which saves a round trip. */
async function* attemptsFor(
  { route, password, keyring, environment }: HandshakeContext,
  trust: () => Trust,
  isAllowed: (method: string) => boolean,
): AsyncGenerator<AnyAuthMethod, undefined> {
  const username = route.user;
  const ask = route.batch ? undefined : environment.ask;
  let given = false;
  const answer = async (prompt: string, echo = false): Promise<string> => {
    const fits = password !== undefined && !given && !echo;
    given ||= fits;
    return fits ? password : password === undefined ? ((await ask?.(prompt, { echo })) ?? '') : '';
  };
  for (const method of route.methods) {
    if (!isAllowed(method)) continue;
    if (method === 'publickey') yield* keyring.attempts(route);
    else if (trust() === 'doubted' || given || (password === undefined && !ask)) continue;
    else if (method === 'password')
      yield { type: method, username, password: await answer(`${username}@${route.host}'s password: `) };
    else {
      yield {
        type: 'keyboard-interactive',
        username,
        prompt: (_name, _instructions, _language, prompts, finish) =>
          void Promise.all(prompts.map(({ prompt, echo }) => answer(prompt, echo))).then(finish, () => finish([])),
      };
    }
  }
}
