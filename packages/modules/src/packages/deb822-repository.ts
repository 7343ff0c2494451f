import { defineModule, type ModuleContext } from '@understudy/core';
import { downloadToScratch } from '../shared/download.ts';
import { statThrough } from '../shared/files/attributes.ts';
import { ManagedFiles } from '../shared/files/managed-files.ts';
import { locate, place } from '../shared/files/place.ts';
import { bytesSource } from '../shared/files/source.ts';
import { TextFile } from '../shared/files/text-file.ts';

const KEYRINGS = '/etc/apt/keyrings';
const LIST = {
  type: 'array',
  items: { type: 'string' },
  description: 'The field of that name in sources.list(5).',
} as const;
const SWITCH = { type: 'boolean', description: LIST.description } as const;

/** The parameters that become fields, in the order that they are written. */
const FIELDS = {
  allow_downgrade_to_insecure: SWITCH,
  allow_insecure: SWITCH,
  allow_weak: SWITCH,
  architectures: LIST,
  by_hash: SWITCH,
  check_date: SWITCH,
  check_valid_until: SWITCH,
  components: LIST,
  date_max_future: { type: 'integer', description: LIST.description },
  enabled: SWITCH,
  inrelease_path: { type: 'string', description: LIST.description },
  languages: LIST,
  name: { type: 'string', description: "The repository's name, which also names its file." },
  pdiffs: SWITCH,
  signed_by: {
    type: 'string',
    description: 'The key: a URL, a path on the host, fingerprints, or the armoured key itself.',
  },
  suites: LIST,
  targets: LIST,
  trusted: SWITCH,
  types: { ...LIST, items: { type: 'string', enum: ['deb', 'deb-src'] }, default: ['deb'] },
  uris: LIST,
} as const;

type FieldValue = string | number | boolean | readonly string[];

export default defineModule({
  name: 'ansible.builtin.deb822_repository',
  summary: 'Keeps an apt repository in a `.sources` file of its own.',
  parameters: {
    properties: {
      ...FIELDS,
      state: { type: 'string', enum: ['present', 'absent'], default: 'present', description: 'Whether it is wanted.' },
      mode: { default: '0644', description: 'The permissions of the file.' },
      install_python_debian: {
        type: 'boolean',
        default: false,
        description: 'Has no effect: python3-debian is not needed.',
      },
    },
    required: ['name'],
  },
  returns: { repo: 'The text of the file.', dest: 'Its path.', key_filename: 'The path of the key, if it is a file.' },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode } = context;
    const slug = params.name
      .toLowerCase()
      .replace(/[_\s]+/g, '-')
      .replace(/[^a-z0-9-]/g, '');
    const dest = `/etc/apt/sources.list.d/${slug}.sources`;
    if (params.state === 'absent') {
      const found = await Promise.all(
        [dest, `${KEYRINGS}/${slug}.asc`, `${KEYRINGS}/${slug}.gpg`].map((path) => host.stat(path)),
      );
      const paths = found.flatMap((info) => info?.path ?? []);
      if (!checkMode) await Promise.all(paths.map((path) => host.remove(path)));
      const left = await new ManagedFiles(context).resultKeys(checkMode ? found[0] : undefined);
      return { changed: paths.length > 0, repo: null, dest, key_filename: `${KEYRINGS}/${slug}.gpg`, ...left };
    }
    const key = /^\w+:\/\/\S+$/.test(params.signed_by ?? '')
      ? await fetchKey(context, params.signed_by ?? '', slug)
      : undefined;
    const values: Readonly<Record<string, FieldValue | undefined>> = {
      ...params,
      mode: undefined,
      signed_by: key?.path ?? params.signed_by,
    };
    const repo = Object.keys(FIELDS)
      .map((name) => field(name, values[name]))
      .join('');
    const file = await TextFile.open(context, dest);
    const mode = context.args.get('mode') === null ? undefined : params.mode;
    const { changed, info } = await file.save(file.text === repo ? undefined : repo, { mode });
    const named = params.signed_by?.startsWith('/') ? await statThrough(host, params.signed_by) : undefined;
    return {
      changed: changed || key?.changed === true,
      repo,
      dest,
      key_filename: key?.path ?? (named?.type === 'file' ? named.path : null),
      ...(await file.files.resultKeys(info)),
    };
  },
});

function field(name: string, value: FieldValue | undefined): string {
  if (value === undefined) return '';
  const title =
    { name: 'X-Repolib-Name', uris: 'URIs' }[name] ??
    name.replaceAll('_', '-').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  if (typeof value === 'boolean') return `${title}: ${value ? 'yes' : 'no'}\n`;
  const text = typeof value === 'object' ? value.join(' ') : String(value).trim();
  const lines = text.split('\n').map((line) => `\n    ${line.trim() || '.'}`);
  return `${title}:${lines.length > 1 ? lines.join('') : text && ` ${text}`}\n`;
}

/** apt tells an armoured key from a binary one by the ending of its name. */
async function fetchKey(
  context: ModuleContext,
  url: string,
  slug: string,
): Promise<{ path: string; changed: boolean }> {
  const bytes = (await context.host.readFile(await downloadToScratch(context, url, 'key'))) ?? Buffer.alloc(0);
  const name = `${slug}.${bytes.includes('-----BEGIN PGP') ? 'asc' : 'gpg'}`;
  const options = { force: true, follow: false, backup: false, mode: 0o644, directory_mode: 0o755 };
  const files = new ManagedFiles(context);
  const destination = await locate(files, `${KEYRINGS}/`, name, options);
  const { changed = false } = await place(files, bytesSource(bytes, url), destination, options);
  return { path: destination.path, changed };
}
