import { contains, isIterable, iterate } from './collections.ts';
import { equals, expectHashable } from './compare.ts';
import { repr } from './repr.ts';
import { type Operator, PyObject, type Value } from './value.ts';

/** What a dict's `keys()`, `values()` and `items()` give. It can be looped over, but it is no list. */
export class DictView extends PyObject {
  constructor(
    readonly typeName: 'dict_keys' | 'dict_values' | 'dict_items',
    private readonly members: readonly Value[],
  ) {
    super();
  }

  repr(): string {
    return `${this.typeName}(${repr(this.iterate())})`;
  }

  override iterate(): Value[] {
    return [...this.members];
  }

  override contains(item: Value): boolean {
    if (this.typeName === 'dict_keys') expectHashable(item);
    return this.members.some((each) => equals(each, item));
  }

  /** Keys and items compare as sets do. */
  override equals(other: Value): boolean {
    if (!(other instanceof DictView) || this.typeName === 'dict_values') return this === other;
    return this.members.length === other.members.length && this.members.every((each) => contains(other, each));
  }

  /** The difference is a set in Python, and a list here. */
  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (operator !== '-' || this.typeName === 'dict_values' || !isIterable(other)) return undefined;
    const [kept, removed] = reflected ? [iterate(other), this.iterate()] : [this.members, [...iterate(other)]];
    return kept.filter((each) => !contains(removed, each));
  }
}
