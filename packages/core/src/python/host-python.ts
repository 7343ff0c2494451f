// Runs a module on `AnsibleModule` in the host's Python. Its code and arguments reach Python on its input: they are
// never on disk or in an argument list.
import { createHash } from 'node:crypto';
import type { CommandResult, Host } from '../connection/host.ts';
import { HostError } from '../connection/host-error.ts';
import { type Resident, residentOn } from '../connection/resident.ts';
import { decodeText } from '../values/text.ts';
import type { Source } from './own-sources.ts';
import importer from './runtime/importer.py';
import runModule from './runtime/run_module.py';
import warm from './runtime/warm.py';
import { type Bundle, packSources, withPackages } from './sources.ts';

/** A JSON string is also a Python literal. */
const literal = JSON.stringify;
const RUNTIME = `RUNTIME = ${literal(importer + runModule)}\nexec(RUNTIME)\n`;
const GREETING = literal(`${RUNTIME}${warm}serve()\n`);
const READS_GREETING = ['-c', 'import sys; exec(eval(sys.stdin.buffer.readline()))'];

export interface Call {
  /** JSON, all in ASCII. */
  readonly arguments: string;
  /** 0 leaves the limit as it is. */
  readonly openFiles: number;
}

export class PythonProgram {
  readonly #main: string;
  readonly #firstImports: readonly string[];
  readonly #sources: ReadonlyMap<string, Source>;
  readonly #digests: ReadonlyMap<string, string>;
  /** By the digests that they hold. Every host asks for the same few sets. */
  readonly #packs = new Map<string, string>();
  #wholePack: string | undefined;

  constructor({ main, firstImports, sources }: Bundle) {
    this.#main = main;
    this.#firstImports = firstImports;
    this.#sources = withPackages(sources);
    this.#digests = new Map([...this.#sources].map(([name, source]) => [name, digestOf(source)]));
  }

  /** In a fork of a Python that stays on the host, or where none can, in a new one. */
  async run(host: Host, python: readonly string[], call: Call): Promise<CommandResult> {
    const resident = await residentOn(host, [...python, ...READS_GREETING]);
    return (resident && (await this.#runWarm(resident, call))) ?? this.#runCold(host, python, call);
  }

  /** Undefined if the module has not run. */
  async #runWarm(resident: Resident, call: Call): Promise<CommandResult | undefined> {
    const ask = async (digests: readonly string[]): Promise<string[]> =>
      (await resident.ask(this.#request(call, digests)))?.split(' ') ?? ['absent'];
    let answer = await ask([]);
    if (answer[0] === 'missing') answer = await ask(answer.slice(1));
    if (answer[0] === 'absent' || answer[0] === 'stale')
      [, answer] = await Promise.all([resident.start(GREETING), ask([...this.#digests.values()])]);
    const [word = '', rc, ...outputs] = answer;
    if (['absent', 'stale', 'missing'].includes(word)) return undefined;
    if (word !== 'done') return { rc: 1, stdout: '', stderr: 'Python ended before the module did' };
    const [stdout = '', stderr = ''] = outputs.map((output) => decodeText(Buffer.from(output, 'base64')));
    return { rc: Number(rc), stdout, stderr };
  }

  #request(call: Call, digests: readonly string[]): string {
    const sources = this.#packs.get(digests.join()) ?? this.#pack(digests);
    const program = { main: this.#main, first_imports: this.#firstImports, digests: Object.fromEntries(this.#digests) };
    return JSON.stringify({ program, sources, call: [call.arguments, call.openFiles] });
  }

  #pack(digests: readonly string[]): string {
    const byDigest = [...this.#sources].map(([name, source]) => [this.#digests.get(name) ?? '', source] as const);
    const pack = packSources(new Map(byDigest.filter(([digest]) => digests.includes(digest))));
    this.#packs.set(digests.join(), pack);
    return pack;
  }

  #runCold(host: Host, python: readonly string[], call: Call): Promise<CommandResult> {
    this.#wholePack ??= packSources(this.#sources);
    const given = [`unpack('${this.#wholePack}')`, literal(this.#main), literal(call.arguments), call.openFiles];
    return startProgram(host, python, `${RUNTIME}run_module(${given.join(', ')})\n`);
  }
}

function digestOf(source: Source): string {
  return createHash('sha256').update(JSON.stringify(source)).digest('base64url').slice(0, 16);
}

/** A program that cannot start has the exit code that a shell would give. */
export async function startProgram(host: Host, argv: readonly string[], stdin?: string): Promise<CommandResult> {
  try {
    return await host.run(argv, { stdin, isolated: true });
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    return { rc: 127, stdout: '', stderr: error.message };
  }
}
