import type { DataObject, Host } from '@understudy/core';
import { linesOf } from '../commands.ts';

/** What a collector wants to know of a host. The patterns and scripts are shell text, and never a task's data. */
export interface Needs {
  /** Patterns of files to read. */
  readonly files?: readonly string[];
  /** Patterns of paths whose existence is enough. */
  readonly paths?: readonly string[];
  /** Patterns of links to read. */
  readonly links?: readonly string[];
  /** Scripts by name. In them, `has PROGRAM` tests for a program, and `$limit` runs one within `gather_timeout`. */
  readonly scripts?: Readonly<Record<string, string>>;
}

/** A group of facts: what to ask the host, and a pure function of its answers. */
export interface Collector {
  readonly needs: Needs;
  /** The facts, by their names without `ansible_`. */
  read(snapshot: Snapshot): DataObject;
}

export interface SnapshotData {
  readonly files?: Readonly<Record<string, string>>;
  readonly paths?: readonly string[];
  readonly links?: Readonly<Record<string, string>>;
  readonly outputs?: Readonly<Record<string, string>>;
}

/** A host's answers to some collectors' needs. */
export class Snapshot {
  private readonly files: ReadonlyMap<string, string>;
  private readonly links: ReadonlyMap<string, string>;
  private readonly known: ReadonlySet<string>;

  constructor(private readonly data: SnapshotData) {
    this.files = new Map(Object.entries(data.files ?? {}));
    this.links = new Map(Object.entries(data.links ?? {}));
    this.known = new Set([...this.files.keys(), ...(data.paths ?? []), ...this.links.keys()]);
  }

  /** Without the whitespace around it. Undefined for a file that is missing, unreadable or empty. */
  file(path: string): string | undefined {
    return this.files.get(path)?.trim() || undefined;
  }

  exists(path: string): boolean {
    return this.known.has(path);
  }

  link(path: string): string | undefined {
    return this.links.get(path);
  }

  /** Empty if the script printed nothing, as when its program is missing. */
  output(script: string): string {
    return this.data.outputs?.[script]?.trim() ?? '';
  }

  /** The names directly below a folder, as far as the needs reached into it. */
  namesIn(folder: string): string[] {
    const inside = [...this.known].filter((path) => path.startsWith(`${folder}/`));
    return [...new Set(inside.flatMap((path) => path.slice(folder.length + 1).split('/', 1)))];
  }
}

/** Asks everything with one shell, in which one `head` reads all the files. */
export async function takeSnapshot(host: Host, needs: readonly Needs[], timeoutSeconds = 10): Promise<Snapshot> {
  const { stdout } = await host.run(['/bin/sh', '-c', scriptFor(needs), 'sh', String(timeoutSeconds)], {
    readOnly: true,
  });
  return parseSnapshot(stdout);
}

/** Every answer is headed as `head` heads each file. They are printed together, since each write is a packet to encrypt. */
function scriptFor(needs: readonly Needs[]): string {
  const all = (kind: 'files' | 'paths' | 'links'): string =>
    [...new Set(needs.flatMap((each) => each[kind] ?? []))].join(' ');
  const scripts = Object.fromEntries(needs.flatMap((each) => Object.entries(each.scripts ?? {})));
  const answers = {
    paths: all('paths') && `for path in ${all('paths')}; do [ ! -e "$path" ] || printf '%s\\n' "$path"; done`,
    links: all('links') && `ls -ld ${all('links')}`,
    ...scripts,
  };
  return [
    'own_locale=${LC_ALL-}',
    'exec 2>/dev/null; export LC_ALL=C PATH="$PATH:/sbin:/usr/sbin:/usr/local/sbin"; unset QUOTING_STYLE',
    'has() { command -v "$1" >/dev/null; }',
    'limit=; ! has timeout || limit="timeout $1"',
    all('files') && `head -c 4194304 /dev/null ${all('files')}`,
    'answer() { :',
    ...Object.entries(answers).map(([name, script]) => script && `printf '\\n==> ${name} <==\\n'\n${script}`),
    '}',
    `printf '%s\\n' "$(answer)"`,
  ].join('\n');
}

export function parseSnapshot(output: string): Snapshot {
  const files: Record<string, string> = {};
  const outputs: Record<string, string> = {};
  const [, ...pieces] = output.split(/(?:^|\n)==> (.+) <==(?=\n)/);
  for (let at = 0; at < pieces.length; at += 2) {
    const name = pieces[at] ?? '';
    (name.startsWith('/') ? files : outputs)[name] = pieces[at + 1] ?? '';
  }
  const links = [...(outputs.links ?? '').matchAll(/^l.*? (\/.*) -> (.*)$/gm)].map(([, path, target]) => [
    path,
    target,
  ]);
  return new Snapshot({ files, outputs, paths: linesOf(outputs.paths ?? ''), links: Object.fromEntries(links) });
}

/** Reads `NAME=value` lines, as in os-release. */
export function assignments(text = ''): Record<string, string | undefined> {
  const pairs = [...text.matchAll(/^\s*(\w+)=(["']?)(.*?)\2\s*$/gm)];
  return Object.fromEntries(pairs.map(([, name, , value]) => [name, value]));
}
