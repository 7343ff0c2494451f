import bulk from './prelude/bulk.sh';
import clone from './prelude/clone.sh';
import commands from './prelude/commands.sh';
import isolated from './prelude/isolated.sh';
import login from './prelude/login.sh';
import protocol from './prelude/protocol.sh';
import queue from './prelude/queue.sh';
import reading from './prelude/reading.sh';
import reset from './prelude/reset.sh';
import resident from './prelude/resident.sh';
import signals from './prelude/signals.sh';
import writing from './prelude/writing.sh';

/** Shell text without what is only for its readers: indentation, blank lines and lines of comment. */
function compact(source: string): string {
  return source.replace(/^ *(#.*)?\n|^ +/gm, '');
}

/** The functions that signal a process's descendants, for a shell that has no others. */
export const SIGNAL_TREE = compact(signals);

/** A script that takes the arguments of `_u_clone`. */
export const CLONE_TREE = `${compact(clone)}_u_clone "$@"`;

const RESET = compact(reset);
const FUNCTIONS = compact(
  [protocol, login, commands, isolated, resident, signals, reading, writing, clone, bulk, queue].join(''),
);

/** All that a new shell must be told. The marker lives only in its memory, where no command finds it. */
export function prelude(marker: string): string {
  return `${RESET}_u_marker=${marker}\n${FUNCTIONS}`;
}
