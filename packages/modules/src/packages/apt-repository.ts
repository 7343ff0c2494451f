import { type Diff, defineModule, joinPath, ModuleFailure } from '@understudy/core';
import { TextFile } from '../shared/files/text-file.ts';
import { updateLists } from './apt/cache.ts';
import { APT_PARAMETERS } from './apt/parameters.ts';
import { editSources, fileNameFor, mentions, normalSource } from './apt/sources.ts';

const FOLDER = '/etc/apt/sources.list.d';
const { update_cache_retries, update_cache_retry_max_delay } = APT_PARAMETERS;

export default defineModule({
  name: 'ansible.builtin.apt_repository',
  summary: "Adds a line to apt's sources, or removes it.",
  notes: [
    'A `ppa:` is refused: write its `deb` line and add its key.',
    'Lines and files that the task is not about stay as they are.',
  ],
  parameters: {
    properties: {
      repo: { type: 'string', description: 'The line, starting with `deb` or `deb-src`.' },
      state: { type: 'string', enum: ['absent', 'present'], default: 'present', description: 'Whether it is wanted.' },
      filename: { type: 'string', description: 'The name of the file for a new line, without `.list`.' },
      mode: { description: 'The permissions of the file that gets a new line.' },
      update_cache: {
        type: 'boolean',
        default: true,
        aliases: ['update-cache'],
        description: 'After a change, fetch the lists, and undo it if that fails.',
      },
      update_cache_retries,
      update_cache_retry_max_delay,
      codename: { type: 'string', description: 'Only for a `ppa:`.' },
      validate_certs: { type: 'boolean', default: true, description: 'Only for a `ppa:`.' },
      install_python_apt: { type: 'boolean', default: true, description: 'Has no effect: python3-apt is not needed.' },
    },
    required: ['repo'],
  },
  returns: {
    repo: 'The line.',
    sources_added: 'The files that were created.',
    sources_removed: 'The files that were removed.',
  },
  supportsCheckMode: true,
  plan: 'overlay',

  async run(context) {
    const { params, host, checkMode } = context;
    const { repo, state } = params;
    if (repo.startsWith('ppa:')) throw new ModuleFailure(`${repo}: Understudy does not support ppa: repositories`);
    const source = normalSource(repo);
    const home = joinPath(FOLDER, `${params.filename ?? fileNameFor(source)}.list`);
    const paths = new Set(['/etc/apt/sources.list', home, ...(await host.glob(`${FOLDER}/*.list`))]);
    const files = await Promise.all([...paths].map((path) => TextFile.open(context, path)));
    const isNew = state === 'present' && !files.some(({ text = '' }) => mentions(text, source));
    const edits = files.flatMap((file) => {
      const old = file.text ?? '';
      const isHome = isNew && file.path === home;
      const text = isHome ? `${withLineEnd(old)}${source}\n` : editSources(old, source, state === 'present');
      return text === old ? [] : { file, text: withLineEnd(text), mode: isHome ? params.mode : undefined };
    });

    if (edits.length > 0 && !checkMode) {
      for (const { file, text, mode } of edits)
        await (text === '' ? host.remove(file.path) : file.save(text, { mode }));
      try {
        if (params.update_cache) await updateLists(context);
      } catch (error) {
        for (const { file } of edits) await (file.text === undefined ? host.remove(file.path) : file.save(file.text));
        throw error;
      }
    }
    // As in Ansible, a diff shows only the files that come or go.
    const shown = context.diffMode ? edits.filter(({ file, text }) => !file.text || !text) : [];
    return {
      changed: edits.length > 0,
      repo,
      state,
      sources_added: edits.flatMap(({ file }) => (file.text ? [] : file.path)),
      sources_removed: edits.flatMap(({ file, text }) => (text === '' ? file.path : [])),
      diff: shown.map(({ file, text }) => diffOf(file, text)),
    };
  },
});

function withLineEnd(text: string): string {
  return text.replace(/[^\n]$/, '$&\n');
}

function diffOf({ path, text: before = '' }: TextFile, after: string): Diff {
  return { before, after, before_header: before ? path : '/dev/null', after_header: after ? path : '/dev/null' };
}
