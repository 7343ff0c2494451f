import type { TaskAccess } from '../module/task-access.ts';
import { describeTask } from '../playbook/describe-task.ts';
import { collectionsOf } from '../playbook/inherited.ts';
import type { Rendered } from '../template/api.ts';
import { equals } from '../values/compare.ts';
import type { Dict, Value } from '../values/value.ts';
import type { Call, CallInProgress } from './arguments.ts';
import { resolveConnection } from './connection.ts';
import { createContext, inPlaceOf, type TaskContext, targetOf } from './context.ts';

export function taskAccess(context: TaskContext, { call, invoke }: CallInProgress): TaskAccess {
  const { inputs } = context;
  const { task, services } = inputs;
  return {
    scope: context.scope,
    templar: services.templar,
    collections: collectionsOf(task.inherited),
    describe: () => describeTask(task, inputs.info, inputs.folder).set('action', call.calledAs),
    isTrusted: (argument) => call.rendered.get(argument)?.trusted ?? false,
    async invoke(module, calledAs, args, { checkMode, variables }) {
      const seen =
        variables.size === 0
          ? context
          : inPlaceOf(context, createContext(inputs, new Map([...context.own, ...variables]), context.delegate));
      return (await invoke({ module, calledAs, args, rendered: trustIn(args, call) }, checkMode, seen)).result;
    },
    async withoutBecome(work) {
      const settings = { ...(await resolveConnection(context, targetOf(context))), become: undefined };
      const lease = services.connections.lease(settings, {
        environment: {},
        localDirectory: inputs.folder,
        signal: services.signal,
      });
      return work(lease.host).finally(() => lease.release());
    },
  };
}

/** An argument that is handed on unchanged keeps its trust. Any other may be a host's. */
function trustIn(args: Dict, { rendered }: Call): Map<Value, Rendered> {
  return new Map(
    Array.from(args, ([name, value]) => {
      const own = rendered.get(name);
      return [name, { value, trusted: own?.trusted === true && equals(own.value, value) }];
    }),
  );
}
