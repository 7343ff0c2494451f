# shellcheck shell=sh
# shellcheck disable=SC2154 # login.sh and reading.sh set the variables
# Requests about many files, in which one process serves them all. FOLLOW and ALGORITHM are as in reading.sh.

# _u_inspect_all named|unnamed FOLLOW ALGORITHM PATH...
# Prints four fields of lines. The first has a line for each path: `-` if it is not found, or else which of r, w and x this
# user has, with l for a link and s for a file that is digested. Then come the lines of `_u_format` for those that are found,
# which may leave out the names of owners; the targets of the links; and the checksums. The lists name paths by their places
# among the arguments, as in `_u_ahead`.
_u_inspect_all() {
  _u_wanted=$_u_format _u_follow=$2 _u_algorithm=$3 _u_index=0 _u_lines= _u_present= _u_links= _u_files=
  [ "$1" = named ] || _u_wanted=${_u_format%%/*}
  _u_choose_stat "$2"
  shift 3
  for _u_path do
    _u_place=" \"\${$((_u_index += 1))}\"" _u_access=
    [ -r "$_u_path" ] && _u_access=r
    [ -w "$_u_path" ] && _u_access=${_u_access}w
    [ -x "$_u_path" ] && _u_access=${_u_access}x
    if [ -z "$_u_follow" ] && [ -L "$_u_path" ]; then _u_access=${_u_access}l _u_links=$_u_links$_u_place
    elif [ -n "$_u_algorithm" ] && [ -f "$_u_path" ] && [ -r "$_u_path" ]; then _u_access=${_u_access}s _u_files=$_u_files$_u_place
    elif [ -z "$_u_access" ] && [ ! -e "$_u_path" ]; then _u_access=- _u_place=; fi
    _u_lines=$_u_lines$_u_access$_u_newline _u_present=$_u_present$_u_place
  done
  printf '%s\000' "$_u_lines"
  eval "${_u_present:+$_u_tool \"\$_u_wanted\" $_u_present}" && printf '\000' &&
    eval "${_u_links:+_u_targets $_u_links}" && printf '\000' &&
    eval "${_u_files:+_u_digest $_u_algorithm $_u_files}" && printf '\000'
}

# _u_targets LINK...
# BusyBox's readlink takes only one.
_u_targets() { readlink "$@" 2>/dev/null || for _u_path do readlink "$_u_path" || return; done; }

# _u_read_all PATH...
# Prints a field of their sizes, a line each, and then their contents.
_u_read_all() { $_u_stat_following "${_u_format%% *}" "$@" && printf '\000' && cat "$@"; }

# _u_set_all OWNERSHIP MODE PATH...
# Either may be empty. chmod follows links, and the tree's owner may have put one in a file's place since it was listed.
_u_set_all() {
  _u_owners=$1 _u_mode=$2
  shift 2
  [ -z "$_u_owners" ] || chown -h -- "$_u_owners" "$@" || return
  [ -n "$_u_mode" ] || return 0
  for _u_path do [ ! -L "$_u_path" ] || _u_fail 'Too many levels of symbolic links' || return; done
  chmod "$_u_mode" "$@"
}

# _u_copy_tree -P|-L FROM PARTIAL TO
_u_copy_tree() { _u_vacant "$4" && _u_partial=$3 && _u_clone "$1" "$2" "$3" && _u_commit "$4"; }
