import { UnderstudyError } from '../errors/error.ts';
import { PyObject, type Value } from './value.ts';

/** What Python would raise for a bad operation. If an operand is undefined, that is the real error. */
export function fault(message: string, ...operands: readonly (Value | undefined)[]): UnderstudyError {
  for (const operand of operands) if (operand instanceof PyObject) operand.assertDefined?.();
  return new UnderstudyError('template', message);
}
