import { atLineStart, atStart } from './assertions.ts';
import { CharacterSet, type CodeTest } from './characters.ts';
import { type Node, widthOf } from './tree.ts';

// Most places in a text cannot start a match. Passing over them without the matcher is what makes a search fast.

/** The first offset, from `from` on, at which a match could start; -1 when there is none. */
export type StartFinder = (text: string, from: number) => number;

export function startFinder(root: Node): StartFinder {
  const [first] = fixedParts(root);
  if (first?.kind === 'text') return (text, from) => text.indexOf(first.text, from);
  if (first?.kind === 'assertion' && first.holds === atStart) return (_, from) => (from === 0 ? 0 : -1);
  if (first?.kind === 'assertion' && first.holds === atLineStart)
    return (text, from) => (from === 0 ? 0 : text.indexOf('\n', from - 1) + 1 || -1);
  if (widthOf(root)[0] === 0) return (_, from) => from;
  const tests = firstCharacters(root);
  const set = new CharacterSet((code) => tests.some((test) => test(code)));
  return (text, from) => set.endOfRun(text, from, text.length, false);
}

/** The longest text that every match holds. */
export function requiredText(root: Node): string {
  return fixedParts(root).reduce(
    (longest, part) => (part.kind === 'text' && part.text.length > longest.length ? part.text : longest),
    '',
  );
}

/** The parts that every match goes through, in their order. */
function fixedParts(node: Node): readonly Node[] {
  if (node.kind === 'sequence') return node.items.flatMap(fixedParts);
  return node.kind === 'group' || node.kind === 'atomic' ? fixedParts(node.body) : [node];
}

/** Tests, of which one at least accepts the first character that a part matches. */
function firstCharacters(node: Node): CodeTest[] {
  switch (node.kind) {
    case 'text':
      return [(code) => code === node.text.codePointAt(0)];
    case 'set':
      return [(code) => node.set.has(code)];
    case 'reference':
      return [() => true];
    case 'assertion':
    case 'lookaround':
      return [];
    case 'sequence': {
      const firstNeeded = node.items.findIndex((item) => widthOf(item)[0] > 0);
      return node.items.slice(0, firstNeeded + 1 || undefined).flatMap(firstCharacters);
    }
    case 'alternatives':
    case 'conditional':
      return node.items.flatMap(firstCharacters);
    default:
      return firstCharacters(node.body);
  }
}
