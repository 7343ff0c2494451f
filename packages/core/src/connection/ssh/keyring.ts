import { existsSync, statSync } from 'node:fs';
import ssh2, { type AnyAuthMethod, type BaseAgent, type ParsedKey } from 'ssh2';
import type { ConnectionEnvironment } from '../api.ts';
import { remembered } from '../remembered.ts';
import { agentKeyTypes } from './agent.ts';
import { NeedsOpenSsh, readText } from './config.ts';
import type { Route } from './route.ts';

const USABLE_TYPE = /^(ssh-(ed25519|rsa)|ecdsa-sha2-nistp\d+)$/;

/** A private key file: ready to use, or locked by a passphrase. */
interface KeyFile {
  readonly path: string;
  readonly text: string;
  readonly key: ParsedKey | undefined;
  readonly publicKey: Buffer | undefined;
}

/** The user's keys. Each is read, and unlocked, once in a run: unlocking takes most of a second. */
export class Keyring {
  readonly #files = new Map<string, KeyFile | undefined>();
  readonly #unlocked = new Map<string, Promise<ParsedKey | undefined>>();
  readonly #agentTypes = new Map<string, Promise<string[]>>();

  constructor(private readonly environment: ConnectionEnvironment) {}

  /** Throws `NeedsOpenSsh` if the route has a key that ssh2 would pass over. */
  async check({ identityFiles, identitiesOnly, agent }: Route): Promise<void> {
    for (const path of identityFiles) this.#file(path);
    if (agent === undefined || identitiesOnly) return;
    const types = await remembered(this.#agentTypes, agent, () => agentKeyTypes(agent));
    const other = types.find((type) => !USABLE_TYPE.test(type));
    if (other) throw new NeedsOpenSsh(`a key of type ${other} in the agent`);
  }

  /** The attempts to make with keys, in ssh's order: the agent's, the configured among them first; then the files'. */
  async *attempts(route: Route): AsyncIterable<AnyAuthMethod> {
    const username = route.user;
    const files = route.identityFiles.flatMap((path) => this.#file(path) ?? []);
    const agent = route.agent === undefined ? undefined : ssh2.createAgent(route.agent);
    const held = agent ? await identitiesOf(agent) : [];
    const isIn = ({ publicKey }: KeyFile, key: ParsedKey): boolean => publicKey?.equals(key.getPublicSSH()) ?? false;
    const configured = held.filter((key) => files.some((file) => isIn(file, key)));
    const offered = route.identitiesOnly ? configured : [...new Set([...configured, ...held])];
    if (agent && offered.length > 0) yield { type: 'agent', username, agent: limitedTo(offered, agent) };
    for (const file of files.filter((each) => !held.some((key) => isIn(each, key)))) {
      const key = file.key ?? (route.batch ? undefined : await this.#unlock(file));
      if (key?.isPrivateKey()) yield { type: 'publickey', username, key };
    }
  }

  #file(path: string): KeyFile | undefined {
    return remembered(this.#files, path, () => readKeyFile(path));
  }

  #unlock({ path, text }: KeyFile): Promise<ParsedKey | undefined> {
    return remembered(this.#unlocked, path, async () => {
      const passphrase = await this.environment.ask?.(`Enter passphrase for key '${path}': `, { echo: false });
      const key = passphrase ? ssh2.utils.parseKey(text, passphrase) : undefined;
      if (key instanceof Error) this.environment.warn(`The passphrase for ${path} is wrong.`);
      return key instanceof Error ? undefined : key;
    });
  }
}

function readKeyFile(path: string): KeyFile | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  if (existsSync(`${path}-cert.pub`)) throw new NeedsOpenSsh(`the certificate ${path}-cert.pub`);
  const parsed = ssh2.utils.parseKey(text);
  const locked = parsed instanceof Error && /no passphrase given/i.test(parsed.message);
  const key = parsed instanceof Error ? undefined : parsed;
  const publicText = locked ? readText(`${path}.pub`) : undefined;
  const known = publicText === undefined ? key : ssh2.utils.parseKey(publicText);
  if (known instanceof Error || (!key && !locked)) throw new NeedsOpenSsh(`the kind of key in ${path}`);
  // ssh refuses such a key, and says why.
  if ((locked || key?.isPrivateKey()) && isExposed(path)) throw new NeedsOpenSsh(`the permissions of ${path}`);
  return { path, text, key, publicKey: known?.getPublicSSH() };
}

function isExposed(path: string): boolean {
  const { uid, mode } = statSync(path);
  return uid === process.getuid?.() && (mode & 0o077) !== 0;
}

function identitiesOf(agent: BaseAgent): Promise<ParsedKey[]> {
  return new Promise((resolve) => {
    agent.getIdentities((_error, keys = []) => {
      resolve(keys.filter((key): key is ParsedKey => typeof key === 'object' && 'getPublicSSH' in key));
    });
  });
}

function limitedTo(keys: ParsedKey[], agent: BaseAgent): BaseAgent {
  const limited: BaseAgent = Object.create(agent);
  limited.getIdentities = (answer) => answer(null, keys);
  return limited;
}
