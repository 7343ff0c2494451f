# shellcheck shell=sh
# A resident: one program that stays beside the shell, and answers each line that it is given with one line. It is a
# child of the shell, so it has the same login, is signalled with it, and meets the end of its input when the shell ends.
#
#     7    the resident's input
#     8    its output
#     9    its own end of the input, while it starts

_u_resident=

# _u_dismiss
_u_dismiss() { exec 7>&- 8<&-; _u_resident=; }

# _u_settle KEY GREETING PROGRAM [ARGUMENT...]
# Starts a resident in place of any other. It counts only if it answers the greeting with `ready`. The two pipes have
# names only until both ends are open. They are first held open both ways, so that no end waits for the other: in
# BusyBox's sh, the death of the last resident would interrupt that wait and end the shell.
_u_settle() {
  _u_dismiss
  _u_key=$1 _u_greeting=$2
  shift 2
  _u_pipes=$(mktemp -d) || return
  if mkfifo "$_u_pipes/in" "$_u_pipes/out"; then
    exec 7<>"$_u_pipes/in" 8<>"$_u_pipes/out"
    { (exec <&9 9<&- 3>/dev/null; _u_prepare "$1"; exec "$@" 3>&-) & } 9<"$_u_pipes/in" >"$_u_pipes/out" 2>/dev/null
    exec 7>"$_u_pipes/in" 8<"$_u_pipes/out"
    _u_resident=$_u_key
  fi
  rm -rf "$_u_pipes"
  [ "$(_u_converse "$_u_key" "$_u_greeting")" = ready ] || _u_dismiss
}

# _u_converse KEY LINE
# Prints the answer. It fails only if no resident of that key took the line. The subshell keeps the SIGPIPE of a
# resident that has died from ending the shell.
_u_converse() {
  [ "$_u_resident" = "$1" ] && (printf '%s\n' "$2" >&7) && { head -n 1 <&8; true; }
}
