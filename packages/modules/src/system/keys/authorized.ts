import { ModuleFailure } from '@understudy/core';
import { wordsOf } from '../../shared/commands.ts';
import { linesWithEnds } from '../../shared/files/text-file.ts';

/** A line of an authorized_keys file. */
interface Key {
  readonly options: readonly string[];
  readonly type: string;
  readonly blob: string;
  readonly comment: string;
}

export interface KeyWishes {
  readonly state: 'present' | 'absent';
  readonly exclusive: boolean;
  readonly key_options?: string | undefined;
  readonly comment?: string | undefined;
}

const TYPE =
  /(?:webauthn-)?(?:sk-)?(?:ssh-(?:rsa|dss|ed25519|xmss)|rsa-sha2-\d+|ecdsa-sha2-nistp\d+)(?:-cert-v01)?(?:@openssh\.com)?/;
/** Text in which a space or a comma counts only outside quotes. */
const QUOTED = /"(?:\\.|[^"\\])*"/.source;
const LINE = new RegExp(`^\\s*(?!#)((?:${QUOTED}|[^"])*?)(?<!\\S)(${TYPE.source})\\s+(\\S+)(.*)`);

function parseOptions(text: string): string[] {
  return text.trim().match(new RegExp(`(?:${QUOTED}|[^,])+`, 'g')) ?? [];
}

function parseKey(line: string): Key | undefined {
  const [, options = '', type, blob = '', comment = ''] = LINE.exec(line) ?? [];
  if (type === undefined || line.trimStart().startsWith('#')) return undefined;
  return { options: parseOptions(options), type, blob, comment: wordsOf(comment).join(' ') };
}

function formatKey({ options, type, blob, comment }: Key): string {
  return `${options.length > 0 ? `${options.join(',')} ` : ''}${type} ${blob} ${comment}\n`;
}

function isSame(old: Key | string | undefined, key: Key): boolean {
  const plain = (each: Key): string => formatKey({ ...each, options: each.options.toSorted() });
  return typeof old === 'object' && plain(old) === plain(key);
}

function wantedKeys(text: string, { key_options, comment }: KeyWishes): Key[] {
  return text
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => {
      const key = parseKey(line);
      if (key === undefined) throw new ModuleFailure(`invalid key specified: ${line}`);
      return {
        ...key,
        options: key_options === undefined ? key.options : parseOptions(key_options),
        comment: comment ?? key.comment,
      };
    });
}

/**
 * The file with or without the keys. Undefined when it is so already. As in Ansible, only the last of equal lines stays,
 * and a new or changed key goes after as many of the old lines as there were distinct ones: mostly, at the end.
 */
export function editAuthorizedKeys(text: string, keys: string, wishes: KeyWishes): string | undefined {
  const lines = new Map<string, { readonly line: Key | string; readonly position: number }>();
  for (const [position, line] of linesWithEnds(text).entries()) {
    const key = parseKey(line);
    lines.set(key?.blob ?? line, { line: key ?? line, position });
  }
  const [wanted, distinct] = [wantedKeys(keys, wishes), lines.size];
  let changed = false;
  for (const [at, key] of wanted.entries()) {
    if (wishes.state === 'absent') changed = lines.delete(key.blob) || changed;
    else if (!isSame(lines.get(key.blob)?.line, key)) {
      lines.delete(key.blob);
      lines.set(key.blob, { line: key, position: distinct + at });
      changed = true;
    }
  }
  const exclusive = wishes.exclusive && wishes.state === 'present';
  const kept = [...lines].filter(([id]) => !exclusive || wanted.some(({ blob }) => blob === id));
  if (!changed && kept.length === lines.size) return undefined;
  const texts = kept
    .sort(([, one], [, other]) => one.position - other.position)
    .map(([, { line }]) => (typeof line === 'string' ? line : formatKey(line)));
  // Ansible would join a new key to a last line that has no end, where sshd does not find it.
  return texts.map((line, at) => (at < texts.length - 1 ? line.replace(/\n?$/, '\n') : line)).join('');
}
