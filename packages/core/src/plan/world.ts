import { remembered } from '../connection/remembered.ts';
import { type Cause, Unknown } from '../errors/unknown.ts';
import type { ToolModels } from '../module/tool-model.ts';
import type { Gate } from '../template/api.ts';
import { plannedOnController } from './controller-files.ts';
import type { FileForecast, MachineForecast, Note } from './forecast.ts';
import { CONTROLLER, Machine } from './machine.ts';
import { Contents } from './overlay/content.ts';
import type { Author } from './overlay/overlay.ts';

/** All that a plan has foreseen so far. */
export class World implements Gate {
  readonly notes: Note[] = [];
  readonly secrets = new Set<string>();
  readonly contents = new Contents();
  private readonly machines = new Map<string, Machine>();
  /** The hosts on which a step may have changed more than the plan knows, and the first such task on any. */
  private readonly doubted = new Set<string>();
  private firstDoubt: number | undefined;
  /** The calls that failed part-way and may not in a run, by their authors' ids, with what that depends on. */
  readonly unfinished = new Map<number, Cause>();
  private authors = 0;

  constructor(
    readonly tools: ToolModels,
    /** The user lets tasks and lookups run that their authors call harmless. */
    readonly runsHarmless: boolean,
  ) {}

  machine(key: string): Machine {
    return remembered(this.machines, key, () => new Machine(key));
  }

  get isInDoubt(): boolean {
    return this.doubted.size > 0;
  }

  nextAuthorId(): number {
    return ++this.authors;
  }

  /** A step may have changed more than the plan knows. */
  castDoubt(host: string, { taskId }: Author): void {
    this.doubted.add(host);
    this.firstDoubt ??= taskId;
  }

  /**
   * Whether an earlier step may keep a task from failing as the plan sees it fail. A step on another host counts too, as
   * where a node joins a cluster; but not that host's go at the same task, which may or may not come first.
   */
  isInDoubtAt(host: string, { taskId }: Author): boolean {
    return this.doubted.has(host) || (this.firstDoubt ?? taskId) !== taskId;
  }

  beforeEffect(lookup: string): void {
    if (!this.runsHarmless) throw new Unknown({ title: `the lookup ${lookup}` });
  }

  beforeVarying(source: string): void {
    throw new Unknown({ title: source });
  }

  /** Templates read the controller's real files, which lack what the plan would have written there. */
  beforeRead(path: string): void {
    const overlay = this.machines.get(CONTROLLER)?.overlay;
    const cause = overlay && plannedOnController(overlay, path);
    if (cause) throw new Unknown(cause);
  }

  noteSecret(text: string): void {
    this.secrets.add(text);
  }

  machineForecasts(): MachineForecast[] {
    return Array.from(this.machines.values(), ({ name, overlay, declared }) => ({
      name,
      files: new Map(
        Array.from(overlay.paths, ([path, planned]): [string, FileForecast] => {
          const { original: before, author } = planned;
          const dependsOn = overlay.unknowns.get(path) ?? this.unfinished.get(author.id);
          return [path, { before, after: overlay.inodeOf(planned), author, dependsOn }];
        }),
      ),
      declared: [...declared.values()],
    }));
  }
}
