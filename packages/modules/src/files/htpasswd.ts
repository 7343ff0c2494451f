import { decodeText, defineModule, dirname, encodeText, ModuleFailure, type ParamsOf, repr } from '@understudy/core';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { FILE_PARAMETERS } from '../shared/files/parameters.ts';
import { linesWithEnds } from '../shared/files/text-file.ts';
import { writeThrough } from '../shared/files/write-through.ts';
import { refuseFirst } from '../shared/refuse-first.ts';
import { isHashOf, SCHEME_NAMES, schemeNamed } from './htpasswd/schemes.ts';

const parameters = {
  properties: {
    path: { type: 'string', format: 'path', aliases: ['dest', 'destfile'], description: 'The file of passwords.' },
    name: { type: 'string', aliases: ['username'], description: 'The user.' },
    password: { type: 'string', secret: true, description: 'Their password.' },
    hash_scheme: {
      type: 'string',
      default: 'apr_md5_crypt',
      aliases: ['crypt_scheme'],
      description: `How a new password is stored: ${SCHEME_NAMES.map((name) => `\`${name}\``).join(', ')}.`,
    },
    state: {
      type: 'string',
      enum: ['present', 'absent'],
      default: 'present',
      description: 'Whether the user is in the file.',
    },
    create: { type: 'boolean', default: true, description: 'Create the file and its folder if they are missing.' },
    ...FILE_PARAMETERS,
  },
  required: ['path', 'name'],
} as const;

type Params = ParamsOf<typeof parameters>;

const ATTRIBUTES_CHANGED = 'ownership, perms or SE linux context changed';

interface Edit {
  readonly lines: readonly string[];
  readonly changed: boolean;
  readonly msg: string;
}

export default defineModule({
  name: 'community.general.htpasswd',
  summary: "Manages a user in a web server's file of passwords.",
  notes: [
    "The hash is made on the controller, so the host needs no passlib. passlib's other schemes are refused.",
    'A new entry is not joined to a last line that has no end, as it is by Ansible.',
  ],
  parameters,
  returns: { msg: 'What was done.' },
  supportsCheckMode: true,

  async run(context) {
    const { params, host, controller, checkMode } = context;
    const { path, name, state } = params;
    await host.takeTurn();
    const files = new ManagedFiles(context);
    const [named, bytes] = await Promise.all([host.stat(path), host.readFile(path)]);
    const old = bytes && named;
    if (!bytes && state === 'absent') {
      controller.warn(`${path} does not exist`);
      return { changed: false, msg: `${name} not present` };
    }
    if (!bytes && !params.create) throw new ModuleFailure(`Destination ${path} does not exist`);
    if (!bytes && checkMode) {
      const setsAttributes = (params.mode ?? params.owner ?? params.group) !== undefined;
      return { changed: true, msg: `Create ${path}${setsAttributes ? ` and ${ATTRIBUTES_CHANGED}` : ''}` };
    }

    const text = bytes ? decodeText(bytes) : '';
    const lines = entriesIn(text);
    const edit = state === 'present' ? await withUser(lines, params) : withoutUser(lines, name);
    // Judged by the old file, since the new one takes over its permissions. As in Ansible, a link's are its own.
    const attributes = old && (await files.ensure(old, params));
    const hasBlankLines = lines.length !== linesWithEnds(text).length;
    if ((edit.changed || hasBlankLines) && !checkMode) {
      if (!old && dirname(path)) await host.makeDirectory(dirname(path), { parents: true });
      await writeThrough(context, path, encodeText(edit.lines.join('')), { wanted: old ? {} : params });
    }
    const said = old ? edit.msg : `Created ${path} and added ${name}`;
    const attributesChanged = attributes?.changed ?? (await isAltered(files, params));
    if (!attributesChanged) return { changed: edit.changed, msg: said };
    return { changed: true, msg: `${said}${edit.changed ? ' and ' : ''}${ATTRIBUTES_CHANGED}` };
  },
});

/** Whether a new file is other than it would have been without the task's attributes. */
async function isAltered(files: ManagedFiles, params: Params): Promise<boolean> {
  const info = await files.host.stat(params.path, { follow: true });
  return info !== undefined && files.differsFromPlain(info, params);
}

/** The users and comments of a file, each with its newline. */
function entriesIn(text: string): string[] {
  const lines = linesWithEnds(text).filter((line) => line.trim() !== '');
  const malformed = lines.findIndex((line) => !line.trimStart().startsWith('#') && line.split(':').length !== 2);
  if (malformed >= 0) throw new ModuleFailure(`malformed htpasswd file (error reading line ${malformed + 1})`);
  return lines.map((line) => (line.endsWith('\n') ? line : `${line}\n`));
}

async function withUser(lines: readonly string[], { name, password, hash_scheme }: Params): Promise<Edit> {
  const scheme = schemeNamed(hash_scheme);
  if (password === undefined) throw new ModuleFailure('secret must be unicode or bytes, not None');
  refuseFirst(
    [encodeText(name).length > 255, `user must be at most 255 characters: b${repr(name)}`],
    [/[:\n\r\t\0]/.test(name), `user contains invalid characters: b${repr(name)}`],
    [hash_scheme === 'plaintext' && /[:\n\r]/.test(password), 'A plaintext password cannot hold a colon or a newline'],
  );
  const at = lines.findIndex((line) => line.startsWith(`${name}:`));
  const stored = lines[at]?.slice(name.length + 1).trimEnd();
  if (stored !== undefined && (await isHashOf(stored, password, hash_scheme)))
    return { lines, changed: false, msg: `${name} already present` };
  const entry = `${name}:${await scheme.hash(password, {})}\n`;
  return { lines: at < 0 ? [...lines, entry] : lines.with(at, entry), changed: true, msg: `Add/update ${name}` };
}

function withoutUser(lines: readonly string[], name: string): Edit {
  const at = lines.findIndex((line) => line.startsWith(`${name}:`));
  if (at < 0) return { lines, changed: false, msg: `${name} not present` };
  return { lines: lines.toSpliced(at, 1), changed: true, msg: `Remove ${name}` };
}
