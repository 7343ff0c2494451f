import type { CommandResult } from '../connection/host.ts';
import type { ConnectionSettings } from '../connection/settings.ts';
import type { Cause } from '../errors/unknown.ts';
import type { Declaration, Declarations } from '../module/tool-model.ts';
import { type Author, Overlay } from './overlay/overlay.ts';
import type { KnownFolders } from './overlay/tree.ts';

export interface Declared extends Declaration {
  readonly author: Author;
}

/** What the real machine has said. It holds for as long as nothing is really run there. */
class Answers {
  readonly folders: KnownFolders = new Map();
  readonly commands = new Map<string, CommandResult>();
}

/** The key of the controller, however many of the inventory's hosts stand for it. */
export const CONTROLLER = 'localhost';

/** Tasks that connect to one address act on one machine, whichever host they are for. */
export function machineKey({ type, address, port = 22 }: ConnectionSettings): string {
  return type === 'local' ? CONTROLLER : `${type} ${address} ${port}`;
}

/** One machine as a plan would leave it so far. */
export class Machine {
  /** The inventory's names for it. Those under which it is only a delegate count if it has no other. */
  private readonly names = { own: new Set<string>(), delegated: new Set<string>() };

  constructor(
    readonly key: string,
    readonly overlay = new Overlay(),
    readonly declared = new Map<string, Declared>(),
    /** Declarations that a step may or may not have made. */
    private readonly unknowns = new Map<string, Cause>(),
    public answers = new Answers(),
  ) {}

  get name(): string {
    const [first = this.key] = [...[...this.names.own].sort(), ...[...this.names.delegated].sort()];
    return this.key === CONTROLLER ? CONTROLLER : first;
  }

  answerTo(name: string, isDelegate: boolean): void {
    this.names[isDelegate ? 'delegated' : 'own'].add(name);
  }

  forgetAnswers(): void {
    this.answers = new Answers();
  }

  /** A copy on which a task can be tried. */
  fork(): Machine {
    return new Machine(this.key, this.overlay.fork(), new Map(this.declared), new Map(this.unknowns), this.answers);
  }

  /** Makes unknown all that a task did on a fork, or on the machine itself. Returns what that is, by name. */
  blurBy(fork: Machine, author: Author, cause: Cause): string[] {
    const { overlay } = this;
    const paths = [...fork.overlay.paths].filter(([, planned]) => planned.author.id === author.id);
    const removed = [...overlay.paths.keys()].filter((path) => !fork.overlay.paths.has(path));
    const declared = [...fork.declared].filter(([, each]) => each.author.id === author.id);
    for (const [path, planned] of paths) {
      const before = overlay.paths.get(path);
      const [old, fresh] = [before ? overlay.inodeOf(before) : planned.original, fork.overlay.inodeOf(planned)];
      // A folder that would only get another mode or owner still has the same files.
      if (fresh?.type !== 'directory' || old?.type !== 'directory') overlay.unknowns.set(path, cause);
    }
    for (const path of [...removed, ...fork.overlay.unknowns.keys()])
      if (!overlay.unknowns.has(path)) overlay.unknowns.set(path, cause);
    for (const [key] of declared) this.unknowns.set(key, cause);
    return [...paths.map(([path]) => path), ...removed, ...declared.map(([key]) => key)];
  }

  /** The step that would create an account which the machine does not have yet. */
  creatorOf(user: string | undefined): Cause | undefined {
    const declared = this.declared.get(`user ${user}`);
    return this.unknowns.get(`user ${user}`) ?? (declared?.before === undefined ? declared?.author : undefined);
  }

  hasPlannedAccounts(): boolean {
    return [...this.declared.values()].some(({ kind }) => kind === 'user' || kind === 'group');
  }

  declarationsBy(author: Author, onUnknown: (cause: Cause) => void): Declarations {
    const { declared, unknowns } = this;
    return {
      find(kind, name) {
        const cause = unknowns.get(`${kind} ${name}`);
        if (cause) onUnknown(cause);
        return declared.get(`${kind} ${name}`);
      },
      all: (kind) => [...declared.values()].filter((each) => each.kind === kind),
      declare(declaration) {
        const key = `${declaration.kind} ${declaration.name}`;
        const { before, author: earlier } = declared.get(key) ?? { ...declaration, author };
        const isDiscreet = author.isDiscreet || earlier.isDiscreet;
        declared.set(key, { ...declaration, before, author: { ...author, isDiscreet } });
      },
    };
  }
}
