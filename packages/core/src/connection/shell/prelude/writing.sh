# shellcheck shell=sh
# Requests that change files. A file is the old one or the new one, because a write has these steps:
#
#     _u_begin      creates a partial file beside the destination
#     _u_store      fills it from the request, or
#     _u_receive    from raw bytes that follow the request
#     chown, chmod  give it its attributes
#     _u_commit     renames it
#
# The partial file is removed if a request fails or the shell ends.

# _u_create PATH [UMASK]
# Creates an empty file, and fails if there is one. `true` and not `:`, since a failed redirection of a special
# builtin would end the shell.
_u_create() {
  umask "${2:-$_u_umask}"
  set -C
  true >"$1"
  _u_status=$?
  set +C
  umask "$_u_umask"
  return $_u_status
}

# _u_begin PATH [UMASK]
# Creates the partial file, and remembers it for `_u_discard`.
_u_begin() { _u_create "$@" && _u_partial=$1; }

# _u_begin_folder PATH
# The same for a private folder of new files. With BusyBox's `mkdir -m` it would lose the setgid bit that it inherits.
_u_begin_folder() { (umask 077 && exec mkdir "$1") && _u_partial=$1; }

# _u_store PATH
# Writes what `_u_content` prints, a function that the request defines. dash does not say why its printf failed, so a
# second try goes through cat, which does.
_u_store() { _u_content >"$1" 2>/dev/null || { _u_content | cat >"$1" && _u_content >"$1"; }; }

# _u_receive PATH SIZE
# Appends raw bytes from the shell's own input. They are sent only after `ready`, since a shell reads ahead. If they
# cannot all be stored the shell ends, or it would read the rest as commands.
# BusyBox's head does not say why it failed, so cat is made to fail in the same way, on a file that is to go anyway.
_u_receive() {
  _u_tell ready
  head -c "$2" >>"$1" && return
  [ "$1" != "$_u_partial" ] || head -c 1048576 /dev/zero 2>/dev/null | cat >>"$1"
  _u_tell last
  _u_end 1
  exit
}

# _u_move FROM TO
# As rename(2): never into a folder, as plain mv would. BusyBox's mv will not replace a link to a folder, so there the
# link is removed first. So is a file that a link to it replaces, since mv takes the two for one.
# shellcheck disable=SC3013 # every sh has -ef
_u_move() {
  if [ -L "$1" ] && [ -f "$2" ] && [ "$1" -ef "$2" ]; then mv -f "$1" "$2" 2>/dev/null || { rm -f "$2" && mv -f "$1" "$2"; }
  elif [ ! -d "$2" ]; then mv -f "$1" "$2"
  elif [ -L "$2" ] && { [ -e "$1" ] || [ -L "$1" ]; }; then mv -fT "$1" "$2" 2>/dev/null || { rm -f "$2" && mv -f "$1" "$2"; }
  elif [ -L "$2" ] || [ -d "$1" ]; then mv -fT "$1" "$2"
  else _u_fail 'Is a directory'; fi
}

# _u_inherit FROM TO
# Copies a file's mode, ACL and extended attributes. Where cp cannot, as BusyBox's, it tries the ACL alone and fails.
_u_inherit() {
  cp --attributes-only --preserve=mode,xattr "$1" "$2" 2>/dev/null && return
  { getfacl "$1" | setfacl --set-file=- "$2"; } 2>/dev/null
  return 1
}

# _u_commit PATH
# Puts the partial file in place.
_u_commit() { _u_move "$_u_partial" "$1" && _u_partial=; }

# _u_remove OPTION PATH
# OPTION is -r, or empty, and then a folder must be empty too. A missing path is no error.
# shellcheck disable=SC2086 # an empty OPTION is to be no word
_u_remove() {
  [ -e "$2" ] || [ -L "$2" ] || { _u_absent "$2"; return; }
  if [ -z "$1" ] && [ -d "$2" ] && [ ! -L "$2" ]; then rmdir "$2"; else rm -f $1 "$2"; fi
}

# _u_make_above PATH COMMAND
# Has COMMAND make each missing folder above a path. It makes none inside a setgid folder: what a new folder inherits
# there shows in a task's result, so the controller must see it.
_u_make_above() {
  case $1 in ?*/*) set -- "${1%/*}" "$2" ;; *) return 0 ;; esac
  [ -e "$1" ] || { _u_make_above "$@" && [ ! -g "${1%/*}/" ] && $2 "$1"; }
}

# _u_vacant PATH
# Fails if anything is there. ln would otherwise make its link inside a folder.
_u_vacant() { [ ! -e "$1" ] && [ ! -L "$1" ] || _u_fail 'File exists'; }

# _u_copy FROM TO
# Copies one file with its mode, owner and times, and never into a folder.
_u_copy() { if [ -d "$1" ] || [ -d "$2" ]; then _u_fail 'Is a directory'; else cp -p "$1" "$2"; fi; }

# _u_temporary file|directory FOLDER NAME
# Creates a private file or folder and prints its absolute path. An empty FOLDER is the system's. The controller
# chooses the random name.
_u_temporary() {
  _u_path=${2:-${TMPDIR:-/tmp}}
  _u_path=${_u_path%/}/$3
  case $_u_path in /*) ;; *) _u_path=$PWD/${_u_path#./} ;; esac
  if [ "$1" = file ]; then _u_create "$_u_path" 077; else mkdir -m 700 "$_u_path"; fi && printf %s "$_u_path"
}

# _u_make_scratch NAME OWN [FOLDER...]
# Creates the task's private folder, and remembers it for `_u_tidy`. It goes in OWN, which is made if need be, unless
# that is empty or will not do; else in the first FOLDER that will, or in the system's temporary one.
_u_make_scratch() {
  _u_name=$1
  shift
  umask 077
  [ -z "$1" ] || [ -d "$1" ] || mkdir -p "$1" 2>/dev/null
  umask "$_u_umask"
  for _u_folder do
    [ -z "$_u_folder" ] || ! _u_temporary directory "$_u_folder" "$_u_name" 2>/dev/null || { _u_scratch=$_u_path; return; }
  done
  _u_temporary directory '' "$_u_name" || return
  _u_scratch=$_u_path
}
