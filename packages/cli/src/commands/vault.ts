import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import {
  isVaulted,
  readVaultSecrets,
  type Settings,
  shlexSplit,
  UnderstudyError,
  Vault,
  type VaultSecret,
  type VaultSources,
} from '@understudy/core';
import { type BaseFlag, defineCommand, type Invocation } from '../command.ts';
import { BASE_FLAGS, VAULT_FLAGS } from '../common-flags.ts';
import { type Arguments, UsageError } from '../flags.ts';
import { vaultSources } from '../run-options.ts';

const FLAGS = {
  ...BASE_FLAGS,
  ...VAULT_FLAGS,
  output: { names: '--output', value: 'FILE', help: 'write there instead of in place; - is the standard output' },
  encryptVaultId: { names: '--encrypt-vault-id', value: 'LABEL', help: 'which of several passwords to encrypt with' },
  newVaultId: { names: '--new-vault-id', value: '[LABEL@]SOURCE', help: 'rekey: the new password' },
  newVaultPasswordFile: {
    names: '--new-vault-password-file',
    value: 'FILE',
    help: 'rekey: a file with the new password',
  },
  name: { names: '-n --name', value: 'NAME', help: 'encrypt_string: the variable to print it as; repeatable' },
  stdinName: {
    names: '--stdin-name',
    value: 'NAME',
    help: 'encrypt_string: likewise, for text from the standard input',
  },
  prompt: { names: '-p --prompt', help: 'encrypt_string: ask for the text' },
  skipTtyCheck: { names: '--skip-tty-check', help: 'create: open the editor even without a terminal' },
};

const ACTIONS = ['create', 'decrypt', 'edit', 'view', 'encrypt', 'encrypt_string', 'rekey'] as const;

export default defineCommand({
  usage: `vault ${ACTIONS.join('|')} [options] [FILE...]`,
  description: "Encrypts and decrypts files and values in ansible-vault's format.",
  flags: FLAGS,
  overrides: (args) => ({ DEFAULT_VAULT_ENCRYPT_IDENTITY: args.last('encryptVaultId') }),

  async run(args, settings, invocation) {
    const [name, ...operands] = args.positional;
    const action = ACTIONS.find((each) => each === name);
    if (!action) throw new UsageError(`choose an action: ${ACTIONS.join(', ')}`);
    if (args.has('output') && operands.length > 1)
      throw new UnderstudyError('usage', 'At most one input file may be used with the --output option');
    await new VaultActions(args, settings, invocation)[action](operands);
    return 0;
  },
});

class VaultActions {
  constructor(
    private readonly args: Arguments<keyof typeof FLAGS | BaseFlag>,
    private readonly settings: Settings,
    private readonly invocation: Invocation,
  ) {}

  async encrypt(files: string[]): Promise<void> {
    const secret = await this.encryptionSecret();
    for (const file of files.length > 0 ? files : ['-']) {
      const plain = read(file);
      if (isVaulted(plain)) throw new UnderstudyError('vault', 'input is already encrypted', { origin: { file } });
      this.write(this.args.last('output') ?? file, seal(plain, secret));
    }
    this.confirm('Encryption successful');
  }

  async decrypt(files: string[]): Promise<void> {
    const vault = await this.vault();
    for (const file of files.length > 0 ? files : ['-'])
      this.write(this.args.last('output') ?? file, open(vault, file).plain);
    this.confirm('Decryption successful');
  }

  async view(files: string[]): Promise<void> {
    const vault = await this.vault();
    for (const file of files) this.invocation.output.raw(open(vault, file).plain);
  }

  async create(files: string[]): Promise<void> {
    const [file] = files;
    if (file === undefined || files.length > 1)
      throw new UnderstudyError('usage', 'ansible-vault create can take only one filename argument');
    if (existsSync(file)) throw new UnderstudyError('failed', `${file} exists, please use 'edit' instead`);
    if (!process.stdout.isTTY && !this.args.has('skipTtyCheck'))
      throw new UnderstudyError('usage', 'not a tty, editor cannot be opened');
    const secret = await this.encryptionSecret();
    this.write(file, seal(this.inEditor(file, Buffer.alloc(0)), secret));
  }

  async edit(files: string[]): Promise<void> {
    const vault = await this.vault();
    for (const file of files) {
      const { plain, secret } = open(vault, file);
      const edited = this.inEditor(file, plain);
      if (!edited.equals(plain)) this.write(file, seal(edited, secret));
    }
  }

  async rekey(files: string[]): Promise<void> {
    const vault = await this.vault();
    // All are opened first, so that a wrong password leaves no mixture of old and new.
    const opened = files.map((file) => ({ file, plain: open(vault, file).plain }));
    const sources = {
      vaultIds: this.args.all('newVaultId'),
      vaultPasswordFiles: this.args.all('newVaultPasswordFile'),
      ignoresSettings: true,
    };
    const secret = await this.encryptionSecret(sources);
    for (const { file, plain } of opened) this.write(file, seal(plain, secret));
    this.invocation.output.errorLine('Rekey successful');
  }

  async encrypt_string(texts: string[]): Promise<void> {
    const secret = await this.encryptionSecret();
    const names = this.args.all('name');
    const given = texts
      .filter((text) => text !== '-')
      .map((text, index) => ({ name: names[index], plain: Buffer.from(text) }));
    const typed = this.args.has('prompt')
      ? Buffer.from(await this.invocation.prompter.askSecret('String to encrypt (hidden):'))
      : undefined;
    const readsInput = texts.includes('-') || this.args.has('stdinName') || (texts.length === 0 && !typed);
    const first = typed ?? (readsInput ? read('-') : undefined);
    const entries = [
      ...(first
        ? [{ name: this.args.last('stdinName') ?? (given.length === 0 ? names[0] : undefined), plain: first }]
        : []),
      ...given,
    ];
    if (entries.some(({ plain }) => plain.length === 0))
      throw new UnderstudyError('usage', 'The plaintext provided was empty, not encrypting');
    const blocks = entries.map(
      ({ name, plain }) =>
        `${name ? `${name}: ` : ''}!vault |\n${seal(plain, secret).trimEnd().replace(/^/gm, ' '.repeat(10))}\n`,
    );
    this.write(this.args.last('output') ?? '-', blocks.join(''));
    this.confirm('Encryption successful');
  }

  private async vault(): Promise<Vault> {
    const secrets = await this.secrets(vaultSources(this.args), this.invocation.prompter.askSecret);
    return new Vault(secrets, { matchIds: this.settings.get('DEFAULT_VAULT_ID_MATCH') });
  }

  private async encryptionSecret(sources: VaultSources = vaultSources(this.args)): Promise<VaultSecret> {
    const secrets = await this.secrets(sources, (question) => this.askTwice(question));
    const wanted = this.settings.get('DEFAULT_VAULT_ENCRYPT_IDENTITY');
    const [secret, other] = wanted === undefined ? secrets : secrets.filter(({ id }) => id === wanted).slice(0, 1);
    if (secret && !other) return secret;
    const ids = secrets.map(({ id }) => id).join(',');
    if (!secret)
      throw new UnderstudyError(
        'vault',
        `Did not find a match for --encrypt-vault-id=${wanted} in the known vault-ids ${ids}`,
      );
    throw new UnderstudyError(
      'usage',
      `The vault-ids ${ids} are available to encrypt. Specify the vault-id to encrypt with --encrypt-vault-id`,
    );
  }

  /** With no password named, the user is asked for one. */
  private async secrets(sources: VaultSources, ask: (question: string) => Promise<string>): Promise<VaultSecret[]> {
    const named = await readVaultSecrets(sources, this.settings, ask);
    return named.length > 0
      ? named
      : readVaultSecrets({ askVaultPassword: true, ignoresSettings: true }, this.settings, ask);
  }

  private async askTwice(question: string): Promise<string> {
    const { askSecret } = this.invocation.prompter;
    const password = await askSecret(`New ${question}`);
    if (password !== (await askSecret(`Confirm New ${question}`)))
      throw new UnderstudyError('vault', 'Passwords do not match');
    return password;
  }

  private inEditor(file: string, plain: Buffer): Buffer {
    const folder = mkdtempSync(join(tmpdir(), 'understudy-vault-'));
    const draft = join(folder, basename(file));
    try {
      writeFileSync(draft, plain, { mode: 0o600 });
      const [editor = 'vi', ...options] = shlexSplit(this.settings.get('EDITOR'));
      const { error, status } = spawnSync(editor, [...options, draft], { stdio: 'inherit' });
      if (error || status !== 0)
        throw new UnderstudyError(
          'failed',
          `The editor '${editor}' failed (${error?.message ?? status}), so ${file} is unchanged`,
        );
      return readFileSync(draft);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  /** Replaces a file whole, keeping its owner and mode. A new one is private. */
  private write(file: string, content: string | Buffer): void {
    if (file === '-') return this.invocation.output.raw(content);
    const old = statSync(file, { throwIfNoEntry: false });
    if (old && !old.isFile()) return writeFileSync(file, content);
    const target = old ? realpathSync(file) : file;
    const draft = `${target}.${randomUUID()}`;
    writeFileSync(draft, content, { mode: 0o600, flag: 'wx' });
    if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
    if (old) chmodSync(draft, old.mode & 0o7777);
    renameSync(draft, target);
  }

  private confirm(message: string): void {
    if (process.stdout.isTTY) this.invocation.output.errorLine(message);
  }
}

function read(file: string): Buffer {
  if (file !== '-' && !existsSync(file))
    throw new UnderstudyError('failed', `Unable to read source file (${file}): no such file`);
  return readFileSync(file === '-' ? 0 : file);
}

function open(vault: Vault, file: string): { plain: Buffer; secret: VaultSecret } {
  const data = read(file);
  if (!isVaulted(data))
    throw new UnderstudyError('vault', `input is not vault encrypted data. ${file} is not a vault encrypted file`);
  return vault.open(data, { file });
}

function seal(plain: Buffer, secret: VaultSecret): string {
  return new Vault([secret]).encrypt(plain, secret.id);
}
