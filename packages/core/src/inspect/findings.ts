import type { UnderstudyError } from '../errors/error.ts';
import { formatOrigin, type Origin } from '../errors/origin.ts';

/** An error stops or fails a run that reaches it. The other kinds are things to know first. */
export type FindingKind = 'error' | 'removed' | 'python' | 'version' | 'hosts' | 'unfollowed';

export interface Finding {
  readonly kind: FindingKind;
  readonly message: string;
  readonly origin: Origin | undefined;
  readonly hint?: string | undefined;
}

/** A file that many plays use is reported on once. */
export class Findings {
  private readonly found = new Map<string, Finding>();

  add(kind: FindingKind, message: string, origin: Origin | undefined, hint?: string): void {
    this.found.set(`${origin && formatOrigin(origin)} ${message}`, { kind, message, origin, hint });
  }

  readonly addError = ({ message, origin, hint }: UnderstudyError): void => this.add('error', message, origin, hint);

  inOrder(): Finding[] {
    const byPlace = ({ origin: a }: Finding, { origin: b }: Finding): number =>
      (a?.file ?? '').localeCompare(b?.file ?? '') || (a?.line ?? 0) - (b?.line ?? 0);
    return [...this.found.values()].sort(byPlace);
  }
}
