import type { Match } from '../../values/regex/match.ts';
import { type Search, TURN } from '../../values/regex/search.ts';
import { Suspension } from './answers.ts';

/** A search that takes no more steps than this is not worth remembering for a replay. */
const QUICK_STEPS = 20_000;

/** How long a render's slow matches may take in all, and what it then fails with. */
export interface RegexTimeout {
  readonly seconds: number;
  readonly makeError: () => Error;
}

interface SlowSearch {
  readonly search: Search;
  /** Set until it has finished. */
  waiting?: Suspension | undefined;
}

/** The regular expressions of one render. Slow ones suspend it, so that other hosts go on and signals are heard. */
export class Searches {
  private readonly slow: SlowSearch[] = [];
  /** Many searches can be as slow as one, so they share a turn. */
  private stepsLeft = TURN;
  private deadline: number | undefined;

  constructor(
    private readonly signal: AbortSignal | undefined,
    private readonly timeout: RegexTimeout | undefined,
  ) {}

  finish(search: Search): Match[] {
    if (search.advance(QUICK_STEPS)) return search.matches;
    const known = this.slow.find((each) => each.search.isSameAs(search)) ?? this.goOn(search);
    if (known.waiting) throw known.waiting;
    return known.search.matches;
  }

  private goOn(search: Search): SlowSearch {
    const entry: SlowSearch = { search };
    if (search.advance(this.stepsLeft)) this.stepsLeft -= search.steps;
    else {
      const resume = (): void => {
        this.stepsLeft = TURN;
        entry.waiting = undefined;
      };
      entry.waiting = new Suspension(search.finishInTurns(() => this.throwIfStopped()).then(resume));
    }
    this.slow.push(entry);
    return entry;
  }

  private throwIfStopped(): void {
    this.signal?.throwIfAborted();
    if (!this.timeout) return;
    this.deadline ??= performance.now() + this.timeout.seconds * 1000;
    if (performance.now() > this.deadline) throw this.timeout.makeError();
  }
}
