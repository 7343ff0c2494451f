import { fromJson, UnderstudyError, type Value } from '@understudy/core';

/** Undefined for text that is not JSON. */
export function tryJson(text: string): Value | undefined {
  try {
    return fromJson(text);
  } catch (error) {
    if (error instanceof UnderstudyError) return undefined;
    throw error;
  }
}
