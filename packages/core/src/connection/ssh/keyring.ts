import ssh2, {
  type AnyAuthMethod,
  type BaseAgent,
  type ParsedKey,
  type SignCallback,
  type SigningRequestOptions,
} from 'ssh2';
import type { ConnectionEnvironment } from '../api.ts';
import { remembered } from '../remembered.ts';
import { agentKeyTypes } from './agent.ts';
import { NeedsOpenSsh } from './config.ts';
import { type KeyFile, readKeyFile } from './key-file.ts';
import type { Route } from './route.ts';

const USABLE_TYPE = /^(ssh-(ed25519|rsa)|ecdsa-sha2-nistp\d+)$/;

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
    const isIn = ({ publicKey }: KeyFile, key: ParsedKey): boolean =>
      publicKey?.getPublicSSH().equals(key.getPublicSSH()) ?? false;
    const configured = held.filter((key) => files.some((file) => isIn(file, key)));
    const offered = route.identitiesOnly ? configured : [...new Set([...configured, ...held])];
    if (agent && offered.length > 0) yield { type: 'agent', username, agent: limitedTo(offered, agent) };
    for (const file of files.filter((each) => !held.some((key) => isIn(each, key)))) {
      const attempt = file.key || !route.batch ? await this.#attemptWith(file, username) : undefined;
      if (attempt) yield attempt;
    }
  }

  async #attemptWith(file: KeyFile, username: string): Promise<AnyAuthMethod | undefined> {
    if (!file.key && file.publicKey)
      return { type: 'agent', username, agent: new LockedKey(file.publicKey, () => this.#unlock(file)) };
    const key = file.key ?? (await this.#unlock(file));
    return key?.isPrivateKey() ? { type: 'publickey', username, key } : undefined;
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

/** Stands in for an agent, so that a key is offered while it is locked, and unlocked only if the host would take it. */
class LockedKey extends ssh2.BaseAgent<ParsedKey> {
  constructor(
    private readonly publicKey: ParsedKey,
    private readonly unlock: () => Promise<ParsedKey | undefined>,
  ) {
    super();
  }

  getIdentities(answer: (error: null, keys: ParsedKey[]) => void): void {
    answer(null, [this.publicKey]);
  }

  sign(_key: ParsedKey, data: Buffer, options: SigningRequestOptions | SignCallback, answer?: SignCallback): void {
    const hash = typeof options === 'object' ? options.hash : undefined;
    this.unlock().then((key) => (key ? answer?.(null, key.sign(data, hash)) : answer?.(new Error('locked'))), answer);
  }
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
