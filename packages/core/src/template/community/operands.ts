import { asDict, iterate } from '../../values/collections.ts';
import { fault } from '../../values/fault.ts';
import { typeName } from '../../values/repr.ts';
import { type Dict, sequenceItems, unmarked, type Value } from '../../values/value.ts';

/** The members of what Python calls a sequence, which text is too. */
export function membersOf(value: Value): readonly Value[] | undefined {
  return typeof unmarked(value) === 'string' ? iterate(value) : sequenceItems(value);
}

/** `what` names the operand in the error, as in "The input of counter". */
export function expectSequence(value: Value, what: string): readonly Value[] {
  const members = membersOf(value);
  if (!members) throw fault(`${what} must be a list, not ${typeName(value)}`, value);
  return members;
}

export function expectDicts(value: Value, what: string): Dict[] {
  return expectSequence(value, what).map((member) => {
    const dict = asDict(member);
    if (!dict) throw fault(`${what} must hold only dictionaries, and holds a ${typeName(member)}`, member);
    return dict;
  });
}

export function expectChoice<T extends string>(value: Value, choices: readonly T[], what: string): T {
  const choice = choices.find((each) => each === unmarked(value));
  if (choice === undefined) throw fault(`${what} must be one of ${choices.join(', ')}`, value);
  return choice;
}
