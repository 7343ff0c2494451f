import type { CharacterSet } from './characters.ts';

/** A test of the place between two characters, such as `^` or `\b`. */
export type Assertion = (text: string, at: number) => boolean;

export interface Repeat {
  readonly kind: 'repeat';
  readonly body: Node;
  readonly least: number;
  readonly most: number;
  readonly lazy: boolean;
}

/** A part of a parsed pattern. Its flags are already applied. */
export type Node =
  | { readonly kind: 'text'; readonly text: string }
  | { readonly kind: 'set'; readonly set: CharacterSet }
  | { readonly kind: 'assertion'; readonly holds: Assertion }
  | { readonly kind: 'sequence' | 'alternatives'; readonly items: readonly Node[] }
  | { readonly kind: 'group'; readonly group: number; readonly body: Node }
  | { readonly kind: 'atomic'; readonly body: Node }
  /** `behind` is the number of characters to go back before the body is tried. */
  | { readonly kind: 'lookaround'; readonly body: Node; readonly negated: boolean; readonly behind: number }
  | { readonly kind: 'reference'; readonly group: number; readonly ignoreCase: boolean; readonly width: Width }
  | { readonly kind: 'conditional'; readonly group: number; readonly items: readonly [yes: Node, no: Node] }
  | Repeat;

export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

/** The fewest and the most characters that a part can match. */
export type Width = readonly [least: number, most: number];

export function widthOf(node: Node): Width {
  switch (node.kind) {
    case 'text':
      return [[...node.text].length, [...node.text].length];
    case 'set':
      return [1, 1];
    case 'assertion':
    case 'lookaround':
      return [0, 0];
    case 'reference':
      return node.width;
    case 'group':
    case 'atomic':
      return widthOf(node.body);
    case 'sequence':
      return node.items.map(widthOf).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    case 'alternatives':
    case 'conditional':
      return node.items.map(widthOf).reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
    case 'repeat': {
      const [least, most] = widthOf(node.body);
      return [least * node.least, most === 0 || node.most === 0 ? 0 : most * node.most];
    }
  }
}
