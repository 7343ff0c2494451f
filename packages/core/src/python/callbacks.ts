import { hasCode, messageOf, UnderstudyError } from '../errors/error.ts';
import type { Dict, Value } from '../values/value.ts';
import { dictOf } from './answers/arguments.ts';
import { projectAnswers } from './answers/project.ts';
import { NO_SCOPE, templateAnswers } from './answers/templates.ts';
import { BlockingChild } from './blocking-child.ts';
import type { Answers } from './exchange.ts';
import type { BridgeServices } from './services.ts';
import { sealed } from './wire.ts';

export interface CallbackFile {
  readonly name: string;
  readonly file: string;
  /** `beside`: it is only in a folder of callbacks, and decides for itself whether that is enough to run. */
  readonly chosenAs: 'stdout' | 'enabled' | 'beside';
}

/** An argument of a hook: the name of its maker in runtime/understudy/callbacks.py, and what that maker takes. */
export type Subject = readonly [maker: string, ...fields: Value[]];

/** Users' Python callbacks, in a child of their own. One that fails is a warning, unless it is the run's only output. */
export class PythonCallbacks {
  private readonly child: BlockingChild;
  private readonly answers: Answers;
  private started = 0;
  private printsTheRun = false;
  /** Set once a callback has ended the run, so that an event inside a task cannot end only that task. */
  private ending: UnderstudyError | undefined;

  constructor(private readonly services: BridgeServices) {
    this.child = new BlockingChild('callbacks', services);
    this.answers = {
      ...projectAnswers(services),
      ...templateAnswers(services.templar, NO_SCOPE, services.era.dialect),
    };
  }

  /** Returns whether it runs. */
  start({ name, file, chosenAs }: CallbackFile): boolean {
    const subject = `The callback plugin ${file}`;
    try {
      const traits = dictOf(this.request('inspect', [file, name], subject));
      if (chosenAs !== 'stdout' && traits.get('is_stdout') === true) return false;
      if (chosenAs === 'beside' && traits.get('needs_enabling') === true) return false;
      this.request('start', [file, name], subject);
      this.started++;
      this.printsTheRun ||= chosenAs === 'stdout';
      return true;
    } catch (error) {
      if (chosenAs === 'stdout' || hasCode(error, 'stopped-by-plugin')) throw error;
      this.services.warn(`Skipping the callback '${name}'. ${messageOf(error)}`);
      return false;
    }
  }

  /** Calls a hook of every callback. */
  call(hook: string, subjects: readonly Subject[], keywords: Dict = new Map()): void {
    if (this.ending) throw this.ending;
    if (this.started === 0 || this.child.hasEnded) return;
    try {
      this.request('call', [hook, sealed(subjects.map((each) => [...each])), keywords], 'A callback plugin');
    } catch (error) {
      if (!(error instanceof UnderstudyError)) throw error;
      if (this.printsTheRun || hasCode(error, 'stopped-by-plugin')) this.ending = error;
      if (this.ending) throw error;
      this.services.warn(`No callback plugin is told of the rest of the run. ${error.message}`);
    }
  }

  close(): void {
    this.child.close();
  }

  private request(action: string, args: readonly Value[], subject: string): Value {
    return this.child.request(action, args, {
      subject,
      answers: this.answers,
      errorFor: ({ kind, error }) =>
        kind === 'exit'
          ? new UnderstudyError('stopped-by-plugin', `${subject} stopped the run: ${error}`)
          : new UnderstudyError('bad-plugin', `${subject} failed: ${error}`),
    });
  }
}
