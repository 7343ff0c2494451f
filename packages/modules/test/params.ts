import { checkArguments, type DataObject, type ParametersSchema, type ParamsOf, toDict } from '@understudy/core';

/** A task's arguments as its module receives them. */
export function paramsFor<Schema extends ParametersSchema>(
  module: { parameters: Schema },
  args: DataObject,
): ParamsOf<Schema> {
  const { params, faults } = checkArguments(module.parameters, toDict(args), undefined);
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return params as ParamsOf<Schema>;
}
