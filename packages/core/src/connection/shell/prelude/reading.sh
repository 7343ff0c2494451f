# shellcheck shell=sh
# shellcheck disable=SC2154 # login.sh sets the variables for stat, and protocol.sh sets _u_last_file
# Requests that change nothing. Fields end in NUL, the one byte that no path holds. FOLLOW is empty, or else links are
# followed. ALGORITHM is empty, or names a checksum such as sha1.

_u_newline='
'

# _u_absent PATH
# For a path that `test` does not find. Succeeds if it is really missing, and fails if the nearest folder above it may
# not be searched.
_u_absent() {
  _u_above=$1
  while case $_u_above in ?*/*) true ;; *) false ;; esac; do
    _u_above=${_u_above%/*}
    [ -e "$_u_above" ] || continue
    [ ! -d "$_u_above" ] || [ -x "$_u_above" ] || _u_fail 'Permission denied'
    return
  done
  return 0
}

# _u_load PATH
# Reads a small file into `_u_text` without a process. `read` drops NUL bytes, so this fails unless the length is
# `_u_size`, which `_u_inspect` has just found.
_u_load() {
  _u_text=
  while IFS= read -r _u_line; do _u_text=$_u_text$_u_line$_u_newline; done <"$1" || return
  _u_text=$_u_text$_u_line
  [ "${#_u_text}" = "$_u_size" ]
}

# _u_details FOLLOW PATH ALGORITHM LINE
# Prints LINE, and three fields that stat does not give: which of r, w and x this user has; a link's
# target; and the checksum. For a small file the last is `=` and the content, which the controller hashes.
_u_details() {
  _u_access=
  [ ! -r "$2" ] || _u_access=r
  [ ! -w "$2" ] || _u_access=${_u_access}w
  [ ! -x "$2" ] || _u_access=${_u_access}x
  if [ -z "$1" ] && [ -L "$2" ]; then _u_fields "$4" "$_u_access"; _u_send; readlink "$2"; _u_fields '' ''
  elif [ -z "$3" ] || [ ! -f "$2" ] || [ ! -r "$2" ]; then _u_fields "$4" "$_u_access" '' ''
  elif [ -n "$_u_known_sum" ]; then _u_fields "$4" "$_u_access" '' "${_u_known_sum%% *}"
  elif [ "$_u_small_file" = "$2" ] && _u_load "$2"; then _u_fields "$4" "$_u_access" '' "=$_u_text"
  else _u_fields "$4" "$_u_access" ''; _u_send; _u_digest "$3" <"$2"; _u_fields ''; fi
}

# _u_digest ALGORITHM [PATH...]
# Prints a line with the checksum of each file, or of its input, with GNU's tools or else BSD's.
_u_digest() {
  _u_tool=$1sum
  command -v "$_u_tool" >/dev/null || case $1 in md5) _u_tool='md5 -r' ;; *) _u_tool="shasum -a ${1#sha}" ;; esac
  shift
  $_u_tool "$@"
}

# _u_choose_stat FOLLOW
# Leaves the command in `_u_tool`, so that a subshell can become it and save a process.
_u_choose_stat() { if [ -n "$1" ]; then _u_tool=$_u_stat_following; else _u_tool=$_u_stat; fi; }

# _u_ahead NAME TEST COMMAND PATH...
# Runs a command once for all the paths that the next requests ask about, but for those that fail the test. It must print a
# line for each. Leaves the line for path N, counted from 0, in `NAME_N`, which is empty if there is none or the command failed.
# The command names each path by its place among the arguments, since a list that is built with `set` is copied at every step.
# shellcheck disable=SC2086 # the lists are split on purpose
_u_ahead() {
  _u_name=$1 _u_test=$2 _u_command=$3 _u_index=-1 _u_present= _u_count=0
  shift 3
  for _u_path do
    eval "${_u_name}_$((_u_index += 1))="
    test "$_u_test" "$_u_path" || continue
    _u_command="$_u_command \"\${$((_u_index + 1))}\"" _u_present="$_u_present $_u_index" _u_count=$((_u_count + 1))
  done
  [ "$_u_count" -gt 1 ] && _u_lines=$(eval "exec $_u_command" 2>/dev/null) || return 0
  IFS=$_u_newline
  set -f
  set -- $_u_lines
  set +f
  unset IFS
  # A name or a target may hold a line end.
  [ $# != "$_u_count" ] || for _u_index in $_u_present; do eval "${_u_name}_$_u_index=\$1"; shift; done
}

# _u_describe_ahead FOLLOW PATH...
# shellcheck disable=SC2016 # the command is evaluated later
_u_describe_ahead() {
  _u_choose_stat "$1"
  shift
  _u_ahead _u_seen -e '$_u_tool "$_u_format"' "$@"
}

# _u_digest_ahead ALGORITHM PATH...
_u_digest_ahead() { _u_tool=$1sum; shift; _u_ahead _u_sum -f "$_u_tool" "$@"; }

# _u_inspect FOLLOW PATH ALGORITHM
# Prints a field of `_u_format` and then the details, or nothing for a missing path. A regular file of up to 2 KiB is
# marked as small; a size of 0 is not believed, since that is what the files of /proc have. A request may
# set `_u_known` and `_u_known_sum` to the lines that `_u_ahead` found.
_u_inspect() {
  [ -e "$2" ] || [ -L "$2" ] || { _u_absent "$2"; return; }
  _u_choose_stat "$1"
  _u_line=$_u_known
  [ -n "$_u_line" ] || _u_line=$(exec $_u_tool "$_u_format" "$2") || return
  _u_size=${_u_line%% *}
  if [ "$_u_size" -gt 0 ] && [ "$_u_size" -le 2048 ] && [ -f "$2" ]; then _u_small_file=$2 _u_described=$_u_line; fi
  _u_details "$@" "$_u_line"
}

# _u_read PATH
# Prints the content.
_u_read() {
  [ -e "$1" ] || [ -L "$1" ] || { _u_absent "$1" && _u_fail 'No such file or directory'; return; }
  if [ "$_u_last_file" = "$1" ] && _u_load "$1"; then printf %s "$_u_text"; else cat "$1"; fi
}

# _u_readable_early PATH
# Guards a read that is made before its turn. Opening a pipe or a device could block, or use up what it holds.
_u_readable_early() { [ ! -e "$1" ] || [ -f "$1" ] || ! _u_tell declined; }

# _u_find FOLLOW FOLDER DEPTH ACTION...
# Has find act on the paths below a folder. A subfolder that cannot be read is no error.
# shellcheck disable=SC2086 # an empty FOLLOW is to be no word
_u_find() {
  [ -d "$2" ] && [ -r "$2" ] || { _u_folder_error "$2"; return; }
  _u_follow=$1 _u_folder=${2%/}/ _u_depth=$3
  shift 3
  find $_u_follow "$_u_folder" -mindepth 1 -maxdepth "$_u_depth" "$@"
  return 0
}

# _u_list FOLLOW FOLDER DEPTH ALGORITHM MOST
# Prints a field of the paths below a folder, a line each. If there are at most MOST, `_u_inspect_all` follows. Nothing below a
# name with a line end is listed, so such a name always shows as a line without a slash. The dot keeps the last line ends.
# shellcheck disable=SC2086 # the list is split on purpose
_u_list() {
  _u_lines=$(_u_find "$1" "$2" "$3" -print -name "*$_u_newline*" -prune && echo .) || return
  printf '%s\000' "${_u_lines%.}"
  _u_follow=$1 _u_algorithm=$4 _u_most=$5 IFS=$_u_newline
  set -f
  set -- ${_u_lines%.}
  set +f
  unset IFS
  [ $# = 0 ] || [ $# -gt "$_u_most" ] || _u_inspect_all named "$_u_follow" "$_u_algorithm" "$@"
  return 0
}

# _u_glob PATTERN
# Prints the paths that match. With IFS empty the pattern is expanded but not split, and one that matches nothing
# stands for itself, hence the test.
_u_glob() {
  IFS=
  for _u_path in $1; do [ ! -e "$_u_path" ] && [ ! -L "$_u_path" ] || _u_fields "$_u_path"; done
  unset IFS
}

# _u_real_path PATH
# Resolves links as Python's realpath does: the end of the path need not exist. Like Linux, it follows at most 40. The
# dot after readlink keeps any line ends that close the target, which $( ) would strip.
_u_real_path() {
  _u_path= _u_rest=$1/ _u_hops=0
  case $1 in /*) ;; *) _u_rest=$PWD/$_u_rest ;; esac
  while [ -n "$_u_rest" ]; do
    _u_part=${_u_rest%%/*} _u_rest=${_u_rest#*/}
    case $_u_part in '' | .) continue ;; ..) _u_path=${_u_path%/*}; continue ;; esac
    if [ -L "$_u_path/$_u_part" ] && [ $((_u_hops += 1)) -le 40 ]; then
      _u_part=$(readlink "$_u_path/$_u_part" && echo .) || return
      _u_rest=${_u_part%??}/$_u_rest
      case $_u_part in /*) _u_path= ;; esac
    else _u_path=$_u_path/$_u_part; fi
  done
  printf %s "${_u_path:-/}"
}
