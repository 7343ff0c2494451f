# shellcheck shell=sh
# Running programs. A request first defines `_u_setup`, which sets the command's folder, umask and environment, and
# then calls `_u_run` for a module's own tool, or `_u_relayed` (isolated.sh) for a user's command.

# _u_search PROGRAM FOLDERS
# Searches as execvp does; `command -v` would also find builtins and functions. Leaves the path in `_u_found`, and
# sets `_u_denied` if it passed over something that may not be run.
_u_search() {
  _u_found= _u_denied= _u_rest=$2:
  case $1 in */*) _u_rest=: ;; esac
  while [ -n "$_u_rest" ]; do
    _u_folder=${_u_rest%%:*} _u_rest=${_u_rest#*:}
    _u_found=${_u_folder:+$_u_folder/}$1
    [ -f "$_u_found" ] && [ -x "$_u_found" ] && return
    [ ! -e "$_u_found" ] || _u_denied=yes
  done
  return 1
}

# _u_which PROGRAM FOLDERS
# Prints the path, or nothing.
_u_which() { ! _u_search "$@" || printf %s "$_u_found"; }

# _u_enter FOLDER
# Called by `_u_setup` in the command's subshell, which it ends if the folder cannot be entered.
_u_enter() { cd -P "$1" && unset OLDPWD || { _u_tell no-folder; _u_folder_error "$1"; exit 1; }; }

# _u_folder_error FOLDER
# Fails with the reason why a folder cannot be used. The shells do not all give one.
_u_folder_error() {
  if [ -d "$1" ]; then _u_fail 'Permission denied'
  elif [ -e "$1" ]; then _u_fail 'Not a directory'
  else _u_absent "$1" && _u_fail 'No such file or directory'; fi
}

# _u_prepare PROGRAM
# Turns a subshell into the command's surroundings, or ends it.
_u_prepare() { _u_dismiss; _u_restore; _u_setup; _u_require "$1" || exit 1; }

# _u_require PROGRAM
# Fails if the program cannot start. The status of exec would not tell that from a program's own 126 or 127.
_u_require() {
  _u_search "$1" "$PATH" && return
  _u_tell no-program
  if [ "$_u_denied" ]; then _u_fail 'Permission denied'; else _u_absent "$1" && _u_fail 'No such file or directory'; fi
}

# _u_run PROGRAM [ARGUMENT...]
# Runs a tool in one process, on the shell's own outputs.
_u_run() ( _u_prepare "$1"; exec "$@" 3>&- )
