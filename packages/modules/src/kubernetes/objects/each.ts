import { type DataObject, ModuleFailure, type ModuleResult } from '@understudy/core';

/** Works on objects in order. The result of one stands alone; those of none or several are listed. */
export async function forEachObject<T>(
  objects: readonly T[],
  continuesOnError: boolean,
  work: (object: T) => Promise<DataObject>,
): Promise<ModuleResult> {
  const results: DataObject[] = [];
  for (const object of objects) {
    try {
      results.push(await work(object));
    } catch (error) {
      if (!continuesOnError || !(error instanceof ModuleFailure)) throw error;
      const { changed = false, result = {}, reason } = error.result;
      results.push({ changed, result, error: { msg: error.message, reason } });
    }
  }
  const changed = results.some((result) => result.changed);
  return results.length === 1 ? { ...results[0], changed } : { changed, result: { results } };
}
