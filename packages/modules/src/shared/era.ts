import { type Controller, isDict } from '@understudy/core';

/** Whether the run stands in for this series of ansible-core, or a later one. */
export async function isSince(controller: Pick<Controller, 'variable'>, series: `2.${number}`): Promise<boolean> {
  const version = await controller.variable('ansible_version');
  return isDict(version) && Number(version.get('minor')) >= Number(series.slice('2.'.length));
}
