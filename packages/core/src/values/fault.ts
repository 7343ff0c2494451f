import { UnderstudyError } from '../errors/error.ts';
import { PyObject, type Value } from './value.ts';

/** A ZeroDivisionError or an IndexError, which Ansible does not turn into an error of its own. */
export function uncaught(message: string): UnderstudyError {
  return new UnderstudyError('python-exception', message);
}

/** What Python would raise for a bad operation. If an operand is undefined, that is the real error. */
export function fault(message: string, ...operands: readonly (Value | undefined)[]): UnderstudyError {
  for (const operand of operands) if (operand instanceof PyObject) operand.assertDefined?.();
  return new UnderstudyError('template', message);
}
