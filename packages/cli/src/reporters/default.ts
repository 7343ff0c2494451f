import { basename } from 'node:path';
import {
  type Dict,
  type HostEvent,
  type ResultEvent,
  type RunEvent,
  type Settings,
  type TaskInfo,
  toStr,
  type Value,
} from '@understudy/core';
import type { Output } from '../output.ts';
import { showDiff } from './diff.ts';
import { explain } from './explanation.ts';
import { showMessage } from './messages.ts';
import { showCustomStats, showRecap } from './recap.ts';
import { asJson, asYaml, COLOURS, shownPart } from './results.ts';

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** Prints a run in the text of Ansible's default callback, which people and scripts already read. */
export class DefaultReporter {
  private readonly verbosity: number;
  private readonly usesYaml: boolean;
  private bannerShown: number | undefined;
  private lastExplanation = '';
  private inLockstep = true;

  constructor(
    private readonly settings: Settings,
    private readonly output: Output,
    private readonly isCheckRun: boolean,
    /** Writes the shown part of a result, in place of the usual JSON or YAML. */
    private readonly format?: (result: Dict) => string,
  ) {
    this.verbosity = settings.get('DEFAULT_VERBOSITY');
    this.usesYaml =
      settings.get('CALLBACK_RESULT_FORMAT') === 'yaml' || /(^|\.)yaml$/.test(settings.get('DEFAULT_STDOUT_CALLBACK'));
  }

  readonly onEvent = (event: RunEvent): void => {
    const { output } = this;
    switch (event.type) {
      case 'playbook-start':
        return this.playbookStarted(event);
      case 'play-start':
        this.inLockstep = event.inLockstep;
        return output.banner(`PLAY [${event.name.trim()}]${this.marker()}`);
      case 'no-hosts-matched':
        return output.line('skipping: no hosts matched', 'cyan');
      case 'no-hosts-remaining':
        return output.banner('NO MORE HOSTS LEFT');
      case 'task-start':
        return this.taskStarted(event.task);
      case 'item-result':
        return this.itemFinished(event);
      case 'result':
        return this.finished(event);
      case 'retry':
        return this.retrying(event);
      case 'async':
        return output.line(
          `ASYNC ${event.state === 'polled' ? 'POLL' : event.state.toUpperCase()} on ${event.host}: jid=${event.jobId}`,
          'gray',
        );
      case 'included':
        this.showBanner(event.task);
        return output.line(
          `included: ${event.what} for ${event.hosts.join(', ')}${event.label ? ` => ${itemText(event.label)}` : ''}`,
          'cyan',
        );
      case 'notified':
        return this.verbosity > 1
          ? output.line(`NOTIFIED HANDLER ${event.handler} for ${event.host}`, 'blue')
          : undefined;
      case 'recap':
        showRecap(event, output);
        return this.settings.get('SHOW_CUSTOM_STATS') ? showCustomStats(event, output) : undefined;
      default:
        return showMessage(event, this.settings, output);
    }
  };

  private playbookStarted({ file, name, plays }: EventOf<'playbook-start'>): void {
    if (this.verbosity < 2) return;
    this.output.banner(`PLAYBOOK: ${basename(file)}`);
    this.output.line(`${plays} plays in ${name}`, 'blue');
  }

  /** Where some results are hidden, a task's banner waits for one that is not. */
  private taskStarted(task: TaskInfo): void {
    if (this.inLockstep && this.settings.get('DISPLAY_SKIPPED_HOSTS') && this.settings.get('DISPLAY_OK_HOSTS'))
      this.showBanner(task);
  }

  private showBanner({ id, title, isHandler, origin }: TaskInfo): void {
    if (this.bannerShown === id) return;
    this.bannerShown = id;
    this.output.banner(`${isHandler ? 'RUNNING HANDLER' : 'TASK'} [${title.trim()}]${this.marker()}`);
    if (this.verbosity > 1 && origin) this.output.line(`task path: ${origin.file}:${origin.line ?? 1}`, 'gray');
  }

  private itemFinished(event: EventOf<'item-result'>): void {
    const { status, result, label } = event;
    if (!this.introduce(event)) return;
    if (status === 'failed' || status === 'unreachable')
      this.showFailure(`failed: [${hostText(event)}] ${itemText(label)} => ${this.dump(event)}`, event);
    else if (status === 'skipped')
      this.output.line(`skipping: [${event.host}] => ${itemText(label)} ${this.details(event)}`, 'cyan');
    else
      this.output.line(
        `${status}: [${hostText(event)}] => ${itemText(label)}${this.details(event, result)}`,
        COLOURS[status],
      );
  }

  private finished(event: EventOf<'result'>): void {
    const { status, result, hasItems } = event;
    if (hasItems && (status === 'ok' || status === 'changed')) return;
    if (!this.introduce(event)) return;
    if (status === 'unreachable')
      this.showFailure(`fatal: [${hostText(event)}]: UNREACHABLE! => ${this.dump(event)}`, event);
    else if (status === 'skipped') this.output.line(`skipping: [${event.host}]${this.details(event)}`, 'cyan');
    else if (status !== 'failed')
      this.output.line(`${status}: [${hostText(event)}]${this.details(event, result)}`, COLOURS[status]);
    // Ansible sums up a failed loop only where it shows nothing of a result but its message.
    else if (!hasItems || event.task.display === 'message')
      this.showFailure(`fatal: [${hostText(event)}]: FAILED! => ${this.dump(event)}`, event);
    if (event.ignored) this.output.line('...ignoring', 'cyan');
  }

  /** Prints what comes before a result's line. Returns false if the result is hidden. */
  private introduce(event: ResultEvent): boolean {
    const { status, task } = event;
    if (status === 'skipped' && !this.settings.get('DISPLAY_SKIPPED_HOSTS')) return false;
    if (status === 'ok' && !this.settings.get('DISPLAY_OK_HOSTS')) return false;
    this.showBanner(task);
    if (status === 'changed') showDiff(event, this.settings.get('DIFF_CONTEXT'), this.output);
    return true;
  }

  private retrying(event: EventOf<'retry'>): void {
    const result = this.verbosity > 2 ? `Result was: ${this.dump(event)}` : '';
    this.output.line(
      `FAILED - RETRYING: [${hostText(event)}]: ${event.task.title} (${event.retriesLeft} retries left).${result}`,
      'gray',
    );
  }

  private showFailure(text: string, { status, explanation }: ResultEvent): void {
    if (this.settings.get('DISPLAY_FAILED_STDERR')) this.output.errorLine(text, COLOURS[status]);
    else this.output.line(text, COLOURS[status]);
    // A hundred hosts that fail alike need the place only once.
    const lines = explanation ? explain(explanation).join('\n') : '';
    if (lines !== '' && lines !== this.lastExplanation) this.output.errorLine(lines);
    this.lastExplanation = lines;
  }

  /** `debug` and `assert` ask to be shown at any verbosity, and facts at none. */
  private details(event: ResultEvent, wishes?: Dict): string {
    const isShown =
      (this.verbosity > 0 || wishes?.has('_ansible_verbose_always')) && !wishes?.has('_ansible_verbose_override');
    return isShown ? ` => ${this.dump(event)}` : '';
  }

  private dump({ result, task }: { readonly result: Dict; readonly task: TaskInfo }): string {
    const shown = shownPart(result, task, this.verbosity);
    if (this.format) return this.format(shown);
    if (this.usesYaml) return asYaml(shown);
    return asJson(shown, result.has('_ansible_verbose_always') || this.verbosity > 2 ? 4 : undefined);
  }

  private marker(): string {
    return this.isCheckRun && this.settings.get('CHECK_MODE_MARKERS') ? ' [CHECK MODE]' : '';
  }
}

function hostText({ host, delegate }: HostEvent): string {
  return delegate === undefined || delegate === host ? host : `${host} -> ${delegate}`;
}

function itemText(label: Value): string {
  return `(item=${toStr(label)})`;
}
