import type { Readable } from 'node:stream';
import { encodeText } from '../../values/text.ts';
import type { FileContent, WriteOptions } from '../host.ts';
import { allowsWritingInPlace } from '../host-error.ts';
import { partialName } from '../paths.ts';
import { pathWord, printing } from './quote.ts';
import type { Request } from './request.ts';
import { attributeCommands } from './scripts.ts';

/** Up to this size content travels inside its request. Beyond it, parsing costs more than a round trip. */
const INLINE_LIMIT = 64 * 1024;
/** Content of unknown size is sent in pieces of about this size. */
const PIECE_SIZE = 8 * 1024 * 1024;

/** Makes a request, and throws if the host refuses it. */
type Perform = (request: Request) => Promise<unknown>;

/** Whether writing this takes a single request. */
export function isInline(content: FileContent): boolean {
  if (typeof content === 'string' || Buffer.isBuffer(content)) return content.length <= INLINE_LIMIT;
  return 'hostPath' in content;
}

/** Writes a partial file and renames it into place; failing that, and only if allowed, writes in place. */
export async function writeFile(
  perform: Perform,
  path: string,
  content: FileContent,
  options: WriteOptions,
): Promise<void> {
  const partial = partialName(path);
  const begin = `_u_begin ${pathWord(partial)}${options.mode === undefined ? '' : ' 077'}`;
  const dating = attributeCommands(partial, { mtime: options.modified });
  const commit = [...attributesOfPartial(partial, path, options), ...dating, `_u_commit ${pathWord(path)}`];
  try {
    await fill(perform, partial, content, begin, commit);
  } catch (error) {
    if (!options.unsafe || !allowsWritingInPlace(error)) throw error;
    await fill(
      perform,
      path,
      content,
      `true >${pathWord(path)}`,
      attributeCommands(path, { ...options, mtime: options.modified }),
    );
  }
}

/** The commands that give the partial file its attributes. Those that it usually has already cost no process. */
function attributesOfPartial(
  partial: string,
  path: string,
  { owner, group, mode, inherit, replaces }: WriteOptions,
): string[] {
  if (!inherit) return attributeCommands(partial, { owner, group, mode });
  const [chown = 'true'] = attributeCommands(partial, { owner, group });
  const [chmod = 'true'] = attributeCommands(partial, { mode });
  const [from, to] = [pathWord(path), pathWord(partial)];
  const keepsGroup = replaces !== undefined && owner === undefined && group === replaces.gid;
  // Not every cp copies setuid and its kin.
  const keepsMode = replaces !== undefined && mode === replaces.mode && mode <= 0o777;
  return [
    // -G says that a file has the shell's own group, which a new one lacks in a setgid folder.
    keepsGroup ? `{ [ -G ${from} ] && [ -G ${to} ] || ${chown}; }` : chown,
    `{ _u_inherit ${from} ${to}${keepsMode ? ' ||' : ';'} ${chmod}; }`,
  ];
}

async function fill(
  perform: Perform,
  path: string,
  content: FileContent,
  first: string,
  last: string[],
): Promise<void> {
  const target = pathWord(path);
  const found = asSource(content);
  // Content that is at hand is sent in this tick, so that it keeps its place among the calls around it.
  const source = found instanceof Promise ? await found : found;
  if (typeof source === 'string') {
    await perform({ script: [`_u_content() { ${source}; }; ${first}`, `_u_store ${target}`, ...last].join(' && ') });
    return;
  }
  let before = [first];
  for await (const payload of source) {
    await perform({ script: [...before, `_u_receive ${target} ${payload.size}`].join(' && '), payload, alone: true });
    before = [];
  }
  // A request of its own, which a connection that broke during the content never delivers.
  await perform({ script: [...before, ...last, 'true'].join(' && ') });
}

type Payload = NonNullable<Request['payload']>;

/** A command that prints the content, or the payloads that carry it. */
function asSource(content: FileContent): string | Iterable<Payload> | AsyncIterable<Payload> | Promise<string> {
  if (typeof content === 'string' || Buffer.isBuffer(content)) {
    return isInline(content) ? printing(content) : [inMemory([bytesOf(content)])];
  }
  if ('hostPath' in content) return `cat ${pathWord(content.hostPath)}`;
  const { size, open } = content;
  if (size === undefined) return pieces(open());
  if (size > INLINE_LIMIT) return [{ size, open: () => buffers(open()) }];
  return open()
    .toArray()
    .then((chunks) => printing(Buffer.concat(chunks.map(bytesOf))));
}

function bytesOf(content: string | Buffer): Buffer {
  return typeof content === 'string' ? encodeText(content) : content;
}

async function* buffers(stream: Readable): AsyncIterable<Buffer> {
  for await (const chunk of stream) yield bytesOf(chunk);
}

function inMemory(chunks: readonly Buffer[]): Payload {
  return { size: chunks.reduce((sum, chunk) => sum + chunk.length, 0), open: () => chunks };
}

async function* pieces(stream: Readable): AsyncIterable<Payload> {
  let chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of buffers(stream)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size < PIECE_SIZE) continue;
    yield inMemory(chunks);
    [chunks, size] = [[], 0];
  }
  if (size > 0) yield inMemory(chunks);
}
