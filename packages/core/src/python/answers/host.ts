import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Host } from '../../connection/host.ts';
import type { ConnectionSettings } from '../../connection/settings.ts';
import type { ModuleContext } from '../../module/define.ts';
import { taskAccessOf } from '../../module/task-access.ts';
import { Bytes } from '../../values/bytes.ts';
import { toDict } from '../../values/data.ts';
import { toStr } from '../../values/repr.ts';
import { encodeText } from '../../values/text.ts';
import { truthy } from '../../values/truth.ts';
import type { Value } from '../../values/value.ts';
import type { Answers } from '../exchange.ts';
import { sealed } from '../wire.ts';
import { optionalText } from './arguments.ts';

const PRIVATE = 0o600;

/** What an action can do on its host, short of running a module. */
export function hostAnswers({ host, controller }: ModuleContext, connection: ConnectionSettings): Answers {
  const asUser = <T>(isSudoable: Value | undefined, work: (host: Host) => Promise<T>): Promise<T> =>
    truthy(isSudoable) || !connection.become ? work(host) : taskAccessOf(controller).withoutBecome(work);
  return {
    async command(text, input, shell, folder, isSudoable) {
      const argv = [optionalText(shell) || connection.shellExecutable, '-c', toStr(text)];
      const options = { cwd: optionalText(folder), stdin: input === null ? undefined : bytesOf(input), isolated: true };
      return sealed(toDict({ ...(await asUser(isSudoable, (user) => user.run(argv, options))) }));
    },
    expand_path: async (path, isSudoable) => sealed(await asUser(isSudoable, (user) => user.expandPath(toStr(path)))),
    make_temporary: async () =>
      host.makeTemporary('directory', { directory: await host.scratch(), prefix: 'ansible-tmp-' }),
    remove_temporary: (path) => host.remove(toStr(path), { recursive: true }),
    put_data: (data, path) => host.writeFile(toStr(path), bytesOf(data), { mode: PRIVATE }),
    put_file(source, path) {
      const content = { open: () => createReadStream(toStr(source)), size: statSync(toStr(source)).size };
      return host.writeFile(toStr(path), content, { mode: PRIVATE });
    },
    fetch_file: (path, destination) => pipeline(host.readStream(toStr(path)), createWriteStream(toStr(destination))),
    reconnect: () => controller.reconnect(),
  };
}

function bytesOf(data: Value): Buffer {
  return data instanceof Bytes ? data.buffer : encodeText(toStr(data));
}
