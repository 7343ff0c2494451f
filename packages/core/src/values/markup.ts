import { repr } from './repr.ts';
import { MarkedText, Tuple, unmarked, type Value } from './value.ts';

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&#34;',
  "'": '&#39;',
};

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (each) => ENTITIES[each] ?? each);
}

/** Text that is safe in HTML. It is not escaped again, and other text is escaped as it is joined to it. */
export class Markup extends MarkedText {
  readonly typeName = 'Markup';

  constructor(readonly text: string) {
    super();
  }

  repr(): string {
    return `Markup(${repr(this.text)})`;
  }
}

/** An operand of Markup's operators and methods: text is escaped unless it is Markup itself, in lists too. */
export function escaped(value: Value): Value {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(escaped);
  if (value instanceof Tuple) return new Tuple(value.items.map(escaped));
  const plain = unmarked(value);
  return typeof plain === 'string' ? escapeHtml(plain) : plain;
}

/** What they give: text, and lists of it, are Markup again. */
export function asMarkup(value: Value): Value {
  if (Array.isArray(value)) return value.map(asMarkup);
  if (value instanceof Tuple) return new Tuple(value.items.map(asMarkup));
  return typeof value === 'string' ? new Markup(value) : value;
}
