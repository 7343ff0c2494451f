import { type FileType, ModuleFailure, type Value } from '@understudy/core';

/** What a symbolic mode is applied to. */
export interface ModeSubject {
  readonly path: string;
  readonly type: FileType;
  readonly mode: number;
}

const PERMISSION_BITS = 0o7777;
const CLASSES = {
  u: { shift: 6, special: 0o4000, letter: 's' },
  g: { shift: 3, special: 0o2000, letter: 's' },
  o: { shift: 0, special: 0o1000, letter: 't' },
} as const;
type UserClass = keyof typeof CLASSES;
const EVERYONE: readonly UserClass[] = ['u', 'g', 'o'];

/** A mode as results show it, such as `0644` or `04755`. */
export function formatMode(mode: number): string {
  return `0${mode.toString(8).padStart(3, '0')}`;
}

/** The permission bits of a mode that is not symbolic. A number is taken as it is; digits in text are octal. */
export function octalMode(mode: Value | undefined): number | undefined {
  if (typeof mode === 'number') return mode & PERMISSION_BITS;
  const digits = typeof mode === 'string' ? /^\s*(?:0o)?([0-7]+)\s*$/i.exec(mode)?.[1] : undefined;
  return digits === undefined ? undefined : Number.parseInt(digits, 8) & PERMISSION_BITS;
}

/** The permission bits that a task's `mode` asks for. */
export function resolveMode(mode: Value, subject: ModeSubject, umask: number): number {
  const bits = octalMode(mode);
  if (bits !== undefined) return bits;
  if (typeof mode !== 'string') throw badMode(subject.path, 'it is neither a number nor text');
  return applySymbolic(mode, subject, umask);
}

function applySymbolic(mode: string, subject: ModeSubject, umask: number): number {
  let bits = subject.mode;
  for (const clause of mode.split(',')) {
    const [, who, actions = ''] = /^([ugoa]*)((?:[-+=][rwxXstugo]*)*)$/.exec(clause) ?? [];
    if (who === undefined) throw badMode(subject.path, `bad symbolic permission for mode: ${clause}`);
    const classes = who === '' || who.includes('a') ? EVERYONE : EVERYONE.filter((name) => who.includes(name));
    for (const [, operator, letters = ''] of actions.matchAll(/([-+=])([^-+=]*)/g)) {
      for (const name of classes) {
        const named = bitsOf(letters, name, { ...subject, mode: bits }, who === '' ? umask : 0);
        if (operator === '=') bits &= ~((0o7 << CLASSES[name].shift) | CLASSES[name].special);
        bits = operator === '-' ? bits & ~named : bits | named;
      }
    }
  }
  return bits;
}

function bitsOf(letters: string, name: UserClass, { type, mode }: ModeSubject, umask: number): number {
  const { shift, special, letter: specialLetter } = CLASSES[name];
  const masked = (bit: number): number => (bit << shift) & ~umask;
  const copied = (from: UserClass): number => ((mode >> CLASSES[from].shift) & 0o7) << shift;
  const meanings: Record<string, number> = {
    r: masked(4),
    w: masked(2),
    x: masked(1),
    X: type === 'directory' || (mode & 0o111) !== 0 ? 1 << shift : 0,
    u: copied('u'),
    g: copied('g'),
    o: copied('o'),
    [specialLetter]: special,
  };
  return [...letters].reduce((bits, letter) => bits | (meanings[letter] ?? 0), 0);
}

function badMode(path: string, details: string): ModuleFailure {
  return new ModuleFailure('mode must be in octal or symbolic form', { path, details });
}
