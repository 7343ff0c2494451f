import { isVariableName, ModuleFailure, toStr, type Value } from '@understudy/core';

export function checkVariableName(name: Value): void {
  if (isVariableName(toStr(name))) return;
  throw new ModuleFailure(
    `The variable name '${toStr(name)}' is not valid. Variables must start with a letter or underscore character, and contain only letters, numbers and underscores.`,
  );
}
