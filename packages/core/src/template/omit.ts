import { randomBytes } from 'node:crypto';
import { PyObject } from '../values/value.ts';

/** The value of the variable `omit`. It is random, so that no text from a host can remove an argument. */
export const OMIT = `__omit_place_holder__${randomBytes(20).toString('hex')}`;

class Omitted extends PyObject {
  readonly typeName = '_OmitType';

  repr(): string {
    return '<<Omit>>';
  }
}

/** What a template sees of `omit` from 2.19. It drops out of lists, dicts and text; alone, it ends up as `OMIT`. */
export const OMITTED: PyObject = new Omitted();
