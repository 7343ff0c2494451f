# shellcheck shell=sh
# Ending what a shell is running. A busy shell reads no request, so these run in a second one. Processes that a
# finished command left behind are no longer descendants, and are left alone.

# _u_children PID
# Prints the ids of its children: from /proc, or where the kernel has no such list, from pgrep.
_u_children() { cat /proc/"$1"/task/*/children 2>/dev/null || pgrep -P "$1"; }

# _u_signal_tree SIGNAL PID
# Signals a process and its descendants. The children are listed first, since its death would orphan them, and are
# kept in the arguments, which alone survive the recursion.
# shellcheck disable=SC2046 # each id is to be a word
_u_signal_tree() {
  set -- "$1" "$2" $(_u_children "$2")
  kill -s "$1" "$2" 2>/dev/null
  _u_signal=$1
  shift 2
  for _u_child do _u_signal_tree "$_u_signal" "$_u_child"; done
}

# _u_signal_below SIGNAL PID
# Signals only the descendants.
_u_signal_below() { for _u_child in $(_u_children "$2"); do _u_signal_tree "$1" "$_u_child"; done; }
