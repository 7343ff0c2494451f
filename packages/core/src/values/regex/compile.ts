import { CharacterSet, stepBack } from './characters.ts';
import { type Machine, type Step, UNSET } from './machine.ts';
import type { Node, NodeOf, Repeat } from './tree.ts';

const fail: Step = () => undefined;

/** Turns a parsed pattern into steps. Each part is compiled with the step that follows it, so last part first. */
export class Compiler {
  registerCount: number;
  /** For the steps that must start with one of a set of characters, that set. */
  private readonly firstSets = new Map<Step, CharacterSet | undefined>();

  constructor(groupCount: number) {
    this.registerCount = 2 * (groupCount + 1);
  }

  compile(node: Node, next: Step): Step {
    switch (node.kind) {
      case 'text':
        return this.startingWith(firstOf(node.text), (machine) => (skipText(machine, node.text) ? next : undefined));
      case 'set':
        return this.startingWith(node.set, (machine) => (skipMembers(machine, node.set, 1) ? next : undefined));
      case 'assertion':
        return (machine) => (node.holds(machine.text, machine.position) ? next : undefined);
      case 'sequence':
        return node.items.reduceRight((after, item) => this.compile(item, after), next);
      case 'alternatives':
        return node.items.map((item) => this.compile(item, next)).reduceRight((later, first) => either(first, later));
      case 'group':
        return this.marking(2 * node.group, this.compile(node.body, this.marking(2 * node.group + 1, next)));
      case 'atomic':
        return this.atomic(node.body, next);
      case 'lookaround':
        return this.lookaround(node, next);
      case 'reference':
        return (machine) => (skipGroupAgain(machine, node) ? next : undefined);
      case 'conditional': {
        const [yes, no] = node.items.map((item) => this.compile(item, next));
        return (machine) => (groupText(machine, node.group) === undefined ? no : yes);
      }
      case 'repeat': {
        const set = soleCharacter(node.body);
        if (!set) return this.repeat(node, next);
        const run = node.lazy ? lazyRun(set, node, next) : greedyRun(set, node, next, this.firstSets.get(next));
        return this.startingWith(node.least > 0 ? set : undefined, run);
      }
    }
  }

  private startingWith(set: CharacterSet | undefined, step: Step): Step {
    this.firstSets.set(step, set);
    return step;
  }

  /** Notes the position in a register. */
  private marking(register: number, next: Step): Step {
    return this.startingWith(this.firstSets.get(next), (machine) => {
      machine.set(register, machine.position);
      return next;
    });
  }

  private atomic(body: Node, next: Step): Step {
    const depth = this.registerCount++;
    const inner = this.compile(body, (machine) => {
      machine.commit(machine.get(depth));
      return next;
    });
    return (machine) => {
      machine.set(depth, machine.depth);
      return inner;
    };
  }

  private lookaround({ body, negated, behind }: NodeOf<'lookaround'>, next: Step): Step {
    const [depth, origin] = [this.registerCount++, this.registerCount++];
    const inner = this.compile(body, (machine) => {
      machine.commit(machine.get(depth));
      machine.position = machine.get(origin);
      return negated ? undefined : next;
    });
    return (machine) => {
      machine.set(depth, machine.depth);
      machine.set(origin, machine.position);
      machine.orElse(negated ? next : fail);
      for (let count = 0; count < behind && machine.position >= 0; count++)
        machine.position = stepBack(machine.text, machine.position);
      return machine.position < 0 ? undefined : inner;
    };
  }

  /** As in Python, groups keep their text from earlier rounds, and a round that matches nothing is the last. */
  private repeat({ body, least, most, lazy }: Repeat, next: Step): Step {
    const [rounds, roundStart] = [this.registerCount++, this.registerCount++];
    const round: Step = (machine) => {
      machine.set(rounds, machine.get(rounds) + 1);
      return inner;
    };
    const extraRound = this.marking(roundStart, round);
    const choose = lazy ? either(next, extraRound) : either(extraRound, next);
    const afterRound: Step = (machine) => {
      if (machine.get(rounds) < least) return round;
      return machine.get(rounds) < most && machine.position !== machine.get(roundStart) ? choose : next;
    };
    const inner = this.compile(body, afterRound);
    return (machine) => {
      machine.set(rounds, 0);
      machine.set(roundStart, UNSET);
      return afterRound;
    };
  }
}

function either(first: Step, second: Step): Step {
  return (machine) => {
    machine.orElse(second);
    return first;
  };
}

function skipText(machine: Machine, text: string): boolean {
  if (!machine.text.startsWith(text, machine.position)) return false;
  machine.moveTo(machine.position + text.length);
  return true;
}

/** Moves over exactly `count` members of a set. */
function skipMembers(machine: Machine, set: CharacterSet, count: number): boolean {
  for (let done = 0; done < count; done++) {
    const end = set.endOfRun(machine.text, machine.position, 1);
    if (end === machine.position) return false;
    machine.moveTo(end);
  }
  return true;
}

function groupText(machine: Machine, group: number): string | undefined {
  const [start, end] = [machine.get(2 * group), machine.get(2 * group + 1)];
  return start === UNSET || end < start ? undefined : machine.text.slice(start, end);
}

/** A group that took no part matches nothing, not even an empty text. */
function skipGroupAgain(machine: Machine, { group, ignoreCase }: NodeOf<'reference'>): boolean {
  const wanted = groupText(machine, group);
  if (wanted === undefined) return false;
  const found = machine.text.slice(machine.position, machine.position + wanted.length);
  machine.moveTo(machine.position + found.length);
  return ignoreCase ? found.toLowerCase() === wanted.toLowerCase() : found === wanted;
}

/** The set for a part that always matches one character. Its repeats need no state for each round. */
function soleCharacter(node: Node): CharacterSet | undefined {
  if (node.kind === 'atomic') return soleCharacter(node.body);
  if (node.kind === 'set') return node.set;
  return node.kind === 'text' && node.text.length === 1 ? firstOf(node.text) : undefined;
}

const firstOf = (text: string): CharacterSet => new CharacterSet((code) => code === text.codePointAt(0));

/** Takes all that it can, and gives characters back until one that `follows` is next. The memo is how far it may. */
function greedyRun(set: CharacterSet, { least, most }: Repeat, next: Step, follows: CharacterSet | undefined): Step {
  const offer = (machine: Machine, shortest: number): Step => {
    if (follows) machine.moveTo(follows.lastMember(machine.text, shortest, machine.position));
    if (machine.position > shortest) machine.orElse(retry, stepBack(machine.text, machine.position), shortest);
    return next;
  };
  const retry: Step = (machine) => offer(machine, machine.memo);
  return (machine) => {
    if (!skipMembers(machine, set, least)) return undefined;
    const shortest = machine.position;
    machine.moveTo(set.endOfRun(machine.text, shortest, most - least));
    return offer(machine, shortest);
  };
}

/** Takes what it must, and one more character at a time. The memo is how many it has. */
function lazyRun(set: CharacterSet, { least, most }: Repeat, next: Step): Step {
  const offer = (machine: Machine, count: number): Step => {
    if (count < most) machine.orElse(retry, machine.position, count);
    return next;
  };
  const retry: Step = (machine) => (skipMembers(machine, set, 1) ? offer(machine, machine.memo + 1) : undefined);
  return (machine) => (skipMembers(machine, set, least) ? offer(machine, least) : undefined);
}
