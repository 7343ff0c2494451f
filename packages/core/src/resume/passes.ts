import { askingOnce } from '../engine/asking-once.ts';
import type { Interceptor } from '../engine/interceptor.ts';
import type { PlaybookOptions } from '../engine/options.ts';
import type { Project } from '../engine/project.ts';
import { openForPlaybooks, runInProject } from '../engine/run-playbooks.ts';
import { UnderstudyError } from '../errors/error.ts';
import type { Layer } from '../variables/layers.ts';
import type { Replay } from './replay.ts';

interface Pass {
  readonly project: Project;
  readonly options: PlaybookOptions;
}

/** The passes of one resume through its playbooks. Each needs a project of its own, since a run changes that. */
export class Passes {
  startAtTask: string | undefined;
  private readonly optionsForPass: (mayAsk: () => boolean) => PlaybookOptions;
  private unused: Promise<Pass> | undefined;
  private mayAsk = (): boolean => true;

  constructor(
    readonly names: readonly string[],
    options: PlaybookOptions,
  ) {
    this.optionsForPass = askingOnce(options);
  }

  async extraVars(): Promise<Layer> {
    this.unused ??= this.open(true);
    return (await this.unused).project.extraVars;
  }

  async open(isTraceless = false): Promise<Pass> {
    const given = this.optionsForPass(() => !isTraceless || this.mayAsk());
    const options = {
      ...given,
      isTraceless,
      onEvent: isTraceless ? undefined : given.onEvent,
      startAtTask: this.startAtTask,
    };
    return { project: await openForPlaybooks(this.names, options), options };
  }

  /** Makes a pass that leaves no trace, in which every recorded step must be met. Returns which hosts there are. */
  async rehearse(interceptor: Interceptor, steps: Pick<Replay, 'leftOver'>): Promise<(host: string) => boolean> {
    const { project, options } = await (this.unused ?? this.open(true));
    const isKnown = knownTo(project);
    this.unused = undefined;
    // What lies beyond the recorded steps may need results that a rehearsal lacks, and is no business of its.
    this.mayAsk = () => steps.leftOver(isKnown) !== undefined;
    await runInProject(project, this.names, { ...options, startAtTask: this.startAtTask }, interceptor).catch(
      (error: unknown) => {
        if (!(error instanceof UnderstudyError) || steps.leftOver(isKnown)) throw error;
      },
    );
    options.signal?.throwIfAborted();
    const leftOver = steps.leftOver(isKnown);
    if (leftOver) throw leftOver;
    return isKnown;
  }
}

/** Whether a host is in the inventory. */
export function knownTo(project: Project): (host: string) => boolean {
  return (host) => project.inventory.find(host) !== undefined;
}
