import { randomBytes } from 'node:crypto';

/** The value of the variable `omit`. It is random, so that no text from a host can remove an argument. */
export const OMIT = `__omit_place_holder__${randomBytes(20).toString('hex')}`;
