import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import {
  type Controller,
  encodeText,
  isDict,
  ModuleFailure,
  RequestFailure,
  Tuple,
  toJson,
  toStr,
  typeName,
  type Value,
} from '@understudy/core';

export type BodyFormat = 'raw' | 'json' | 'form-urlencoded' | 'form-multipart';

export interface Body {
  readonly bytes: Buffer | undefined;
  readonly type?: string;
  /** It is an empty list or dict, which Python takes for a stream, and sends in chunks. */
  readonly isEmptyStream?: boolean;
}

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.txt': 'text/plain',
  '.html': 'text/html',
  '.json': 'application/json',
  '.xml': 'text/xml',
  '.csv': 'text/csv',
  '.pdf': 'application/pdf',
  '.zip': 'application/zip',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
};

/** The bytes of a request's `body`, and the media type that goes with them. */
export function encodeBody(
  body: Value | undefined,
  format: BodyFormat,
  controller: Pick<Controller, 'findFile'>,
): Body {
  switch (format) {
    case 'json':
      return { bytes: encodeText(typeof body === 'string' ? body : toJson(body ?? null)), type: 'application/json' };
    case 'form-urlencoded': {
      const form = body !== undefined && membersOf(body) ? formEncoded(body) : body;
      return { bytes: asBytes(form), type: 'application/x-www-form-urlencoded' };
    }
    case 'form-multipart':
      return multipart(body ?? null, controller);
    default:
      if (body !== undefined && membersOf(body)?.length === 0) return { bytes: undefined, isEmptyStream: true };
      return { bytes: asBytes(body) };
  }
}

function asBytes(body: Value | undefined): Buffer | undefined {
  if (body === undefined) return undefined;
  if (typeof body === 'string') return encodeText(body);
  throw new RequestFailure(`A body of the type ${typeName(body)} needs a body_format that can encode it.`);
}

/** What Python finds when it walks a value: of a dict, its keys. */
function membersOf(value: Value): readonly Value[] | undefined {
  return isDict(value) ? [...value.keys()] : itemsOf(value);
}

function itemsOf(value: Value): readonly Value[] | undefined {
  return value instanceof Tuple ? value.items : Array.isArray(value) ? value : undefined;
}

function formEncoded(body: Value): string {
  const pairs = isDict(body) ? [...body] : itemsOf(body)?.map(itemsOf);
  if (!pairs?.every((pair): pair is [Value, Value] => pair?.length === 2)) {
    throw new ModuleFailure('failed to parse body as form_urlencoded: it must be a dictionary or a list of pairs');
  }
  const fields = pairs.flatMap(([name, value]) =>
    (membersOf(value) ?? [value])
      .filter((item) => item !== null)
      .map((item): [string, string] => [toStr(name), toStr(item)]),
  );
  // Python's set of safe characters differs from the web's in these two.
  return new URLSearchParams(fields).toString().replaceAll('*', '%2A').replaceAll('%7E', '~');
}

function multipart(body: Value, controller: Pick<Controller, 'findFile'>): Body {
  if (!isDict(body)) throw new ModuleFailure(`body must be mapping, cannot be type ${typeName(body)}`);
  const boundary = randomBytes(16).toString('hex');
  const parts = [...body]
    .map(([name, value]) => [toStr(name), value] as const)
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([name, value]) => [
      Buffer.from(`--${boundary}\r\n`),
      ...part(name, value, controller),
      Buffer.from('\r\n'),
    ]);
  // The format needs at least one part, so a form without fields has an empty one.
  const end = `${body.size === 0 ? `--${boundary}\r\n\r\n` : ''}--${boundary}--\r\n`;
  return {
    bytes: Buffer.concat([...parts, Buffer.from(end)]),
    type: `multipart/form-data; boundary="${boundary}"`,
  };
}

function part(name: string, value: Value, controller: Pick<Controller, 'findFile'>): Buffer[] {
  const field = (key: string): string => (isDict(value) ? toStr(value.get(key) ?? '') : '');
  const [filename, content] = [field('filename'), typeof value === 'string' ? value : field('content')];
  if (typeof value !== 'string' && !filename && !content) {
    throw new ModuleFailure(
      'failed to parse body as form-multipart: a value must be text, or have a filename or content',
    );
  }
  const guessed =
    typeof value === 'string' ? 'text/plain' : (MEDIA_TYPES[extname(filename)] ?? 'application/octet-stream');
  const file = filename ? `; filename=${JSON.stringify(basename(filename))}` : '';
  const head = `Content-Type: ${field('mime_type') || guessed}\r\nContent-Disposition: form-data; name=${JSON.stringify(name)}${file}\r\n\r\n`;
  // Ansible builds the parts as it would an e-mail's: line ends become CRLF, and a file goes in base64 unless told.
  if (content || !filename) return [Buffer.from(head), encodeText(content.replace(/\r\n|\r|\n/g, '\r\n'))];
  const bytes = readFileSync(controller.findFile('files', filename));
  if (field('multipart_encoding') === '7or8bit') return [Buffer.from(head), bytes];
  const lines = bytes.toString('base64').replace(/.{1,76}/g, '$&\r\n');
  return [Buffer.from(`Content-Transfer-Encoding: base64\r\n${head}${lines}`)];
}
