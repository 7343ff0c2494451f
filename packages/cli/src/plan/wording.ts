import { isAbsolute, relative } from 'node:path';
import { type Cause, type Forecast, OMIT, type Settings } from '@understudy/core';
import type { Source } from './entry.ts';
import { Mask } from './mask.ts';

/** The number and the time in the name of a backup. */
const BACKUP = /\.\d+\.\d{4}-\d\d-\d\d@[\d:]{8}~/g;

/** A revision's checkout, and the working tree that it stands for. */
export interface Relocation {
  readonly from: string;
  readonly to: string;
}

/** Turns what a forecast holds into what may be shown. */
export class Wording {
  readonly mask: Mask;
  readonly diffLimit: number;

  constructor(
    forecasts: readonly Forecast[],
    private readonly settings: Settings,
    private readonly relocation?: Relocation,
  ) {
    this.mask = new Mask(forecasts.flatMap(({ secrets }) => [...secrets]));
    const limit = settings.get('MAX_FILE_SIZE_FOR_DIFF');
    this.diffLimit = limit > 0 ? limit : Number.POSITIVE_INFINITY;
  }

  hide(text: string): string {
    return this.mask.hide(this.stable(text));
  }

  holdsSecret(text: string): boolean {
    return this.mask.hide(text) !== text;
  }

  /** Without what differs each time that the same is planned. */
  stable(text: string): string {
    const moved = this.relocation ? text.replaceAll(this.relocation.from, this.relocation.to) : text;
    return moved.replace(BACKUP, '.*~').replaceAll(OMIT, 'omit');
  }

  source({ title, origin }: Cause): Source {
    const file = origin && this.stable(origin.file);
    const short = file && isAbsolute(file) ? relative(this.settings.cwd, file) : file;
    return { title: this.hide(title), place: short && [short, origin?.line ?? []].flat().join(':') };
  }
}
