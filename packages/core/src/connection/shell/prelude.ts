/**
 * The functions that a shell is given when it starts; docs/connections.md tells how they fit together.
 *
 * They are POSIX sh, for dash, bash and BusyBox. On a near host the cost of a step is the processes
 * that it starts, so they use builtins wherever one will do. Names start with `_u`, to stay clear of
 * the environment. In this file `@{` stands for the shell's `${`, which would end the literal.
 */

/** Shell text, with its backslashes as written and without its indentation. */
function sh({ raw }: TemplateStringsArray): string {
  return raw.join('').replaceAll('@{', '${').replace(/^ +/gm, '');
}

/** Notes go to the controller on descriptor 3. Every request ends with one on each output. */
const FRAMING = sh`
exec 3>&1
_u_note() { printf '%s%s\n' "$_u_marker" "$*" >&3; }
_u_end() {
  [ "$1" = 0 ] || _u_discard
  _u_last_file=$_u_small_file _u_small_file=
  printf '%send\n' "$_u_marker" >&2
  _u_note end "$1"
}
_u_fail() { printf '%s\n' "$1" >&2; return 1; }
_u_discard() { [ -z "$_u_partial" ] || rm -f "$_u_partial" 2>/dev/null; _u_partial=; }
_u_tidy() { _u_discard; [ -z "$_u_scratch" ] || rm -rf "$_u_scratch"; _u_scratch=; }
_u_partial= _u_scratch= _u_small_file= _u_signals=
trap _u_tidy EXIT
trap 'exit 1' HUP INT PIPE TERM
`;

/** Tools complain in English, while commands get the locale that the login had. */
const SETTING = sh`
_u_locale=@{LC_ALL-} _u_had_locale=@{LC_ALL+yes} _u_umask=$(umask)
_u_restore() { if [ "$_u_had_locale" ]; then LC_ALL=$_u_locale; else unset LC_ALL; fi; }
_u_identify() {
  _u_note pid $$
  printf '%s\000%s\000' "$_u_umask" "$PWD"
  LC_ALL=C id
  printf '\000'
  env -0 2>/dev/null || cat /proc/self/environ
  export LC_ALL=C
}
if [ -d /System/Library/CoreServices ] || [ -x /bin/freebsd-version ]; then
  _u_stat='/usr/bin/stat -f' _u_stat_following='/usr/bin/stat -L -f' _u_stamp='%N %i %z %Fm %Fc'
  _u_format='%z %Xp %u %g %i %d %l %b %k %XHr %XLr %Fa %Fm %Fc/%Su/%Sg'
else
  _u_stat='stat -c' _u_stat_following='stat -L -c' _u_stamp='%n %i %s %y %z'
  _u_format='%s %f %u %g %i %d %h %b %o %t %T %.9X %.9Y %.9Z/%U/%G'
fi
`;

/** A shell that sudo would no longer start in the same way ends itself, before it serves anything more. */
const LOGIN = sh`
_u_login_state() {
  exec $_u_stat_following "$_u_stamp" /etc/passwd /etc/group /etc/shadow /etc/nsswitch.conf /etc/login.defs \
    /etc/sudoers /etc/sudo.conf /etc/sudoers.d/* /etc/pam.d/* /etc/security/*.conf /etc/security/limits.d/* \
    /etc/environment /etc/default/locale /etc/locale.conf 2>/dev/null
}
_u_remember_login() { _u_login=$(_u_login_state); return 0; }
_u_check_login() { [ "$(_u_login_state)" = "$_u_login" ] || { _u_note stale; exit; }; }
`;

/** `_u_setup`, which each request defines, sets the command's folder, umask and environment. */
const COMMANDS = sh`
_u_search() {
  _u_found= _u_denied= _u_rest=$2:
  case $1 in */*) _u_rest=: ;; esac
  while [ -n "$_u_rest" ]; do
    _u_folder=@{_u_rest%%:*} _u_rest=@{_u_rest#*:}
    _u_found=@{_u_folder:+$_u_folder/}$1
    [ -f "$_u_found" ] && [ -x "$_u_found" ] && return
    [ ! -e "$_u_found" ] || _u_denied=yes
  done
  return 1
}
_u_which() { ! _u_search "$@" || printf %s "$_u_found"; }
_u_enter() { cd -P "$1" && unset OLDPWD || { _u_note no-folder; _u_folder_fault "$1"; exit 1; }; }
_u_folder_fault() {
  if [ -d "$1" ]; then _u_fail 'Permission denied'
  elif [ -e "$1" ]; then _u_fail 'Not a directory'
  else _u_absent "$1" && _u_fail 'No such file or directory'; fi
}
_u_prepare() { _u_restore; _u_setup; _u_require "$1" || exit 1; }
_u_require() {
  _u_search "$1" "$PATH" && return
  _u_note no-program
  if [ "$_u_denied" ]; then _u_fail 'Permission denied'; else _u_absent "$1" && _u_fail 'No such file or directory'; fi
}
_u_run() ( _u_prepare "$1"; exec "$@" 3>&- )
`;

/**
 * An isolated command writes to pipes of its own, each relayed by a `cat`. Only `jobs` tells death by
 * any signal from an exit code, and it knows only of background jobs; those start with SIGINT ignored,
 * which only GNU env can undo. Without that env, and in bash, which forgets a job once it has waited
 * for it, the command runs in the foreground. There the shell names every signal but SIGINT and SIGPIPE.
 */
const ISOLATED = sh`
_u_find_env() {
  [ -n "$_u_signals" ] || {
    [ -z "@{BASH_VERSION-}" ] && _u_signals=$(command -v env) &&
      "$_u_signals" --default-signal true </dev/null 2>/dev/null || _u_signals=none
  }
}
_u_relayed() { { _u_watch "$@" 5>&1 | cat >&2; } 4>&1 | cat; }
_u_watch() {
  set -f
  exec 6<&0
  case $_u_signals:$1 in
    none:* | *:*=* | *:-*) { (_u_start '' "$@"); echo " $?"; } 2>&1 | _u_gather ;;
    *) _u_note exit $(exec 2>&1; _u_start "$_u_signals" "$@" & wait $!; _u_status=$?; jobs; echo " $_u_status") ;;
  esac
}
_u_gather() {
  _u_text=
  while read -r _u_line; do _u_text="$_u_text $_u_line"; done
  _u_note exit $_u_text
}
_u_start() {
  exec <&6 >&4 2>&5 4>&- 5>&- 6<&-
  _u_through=$1
  shift
  _u_prepare "$1"
  [ -z "$_u_through" ] || set -- "$_u_through" --default-signal=INT,QUIT "$@"
  exec "$@" 3>&-
}
`;

/** Signals a process's descendants. Those that a finished command left behind are no longer among them. */
export const SIGNAL_TREE = sh`
_u_children() { cat /proc/"$1"/task/*/children 2>/dev/null || pgrep -P "$1"; }
_u_signal_tree() {
  set -- "$1" "$2" $(_u_children "$2")
  kill -s "$1" "$2" 2>/dev/null
  _u_signal=$1
  shift 2
  for _u_child do _u_signal_tree "$_u_signal" "$_u_child"; done
}
_u_signal_below() { for _u_child in $(_u_children "$2"); do _u_signal_tree "$1" "$_u_child"; done; }
`;

/** A small file is read by the shell itself. `read` drops NUL bytes, which the size then gives away. */
const READING = sh`
_u_absent() {
  _u_above=$1
  while case $_u_above in ?*/*) true ;; *) false ;; esac; do
    _u_above=@{_u_above%/*}
    [ -e "$_u_above" ] || continue
    [ ! -d "$_u_above" ] || [ -x "$_u_above" ] || _u_fail 'Permission denied'
    return
  done
  return 0
}
_u_load() {
  _u_text=
  while IFS= read -r _u_line; do _u_text=$_u_text$_u_line'
'; done <"$1" || return
  _u_text=$_u_text$_u_line
  [ "@{#_u_text}" = "$_u_size" ]
}
_u_details() {
  [ ! -r "$2" ] || printf r
  [ ! -w "$2" ] || printf w
  [ ! -x "$2" ] || printf x
  printf '\000'
  [ -n "$1" ] || [ ! -L "$2" ] || readlink "$2"
  printf '\000'
  if [ -n "$3" ] && [ -f "$2" ] && [ -r "$2" ] && { [ -n "$1" ] || [ ! -L "$2" ]; }; then
    if [ "$_u_small_file" = "$2" ] && _u_load "$2"; then printf '=%s' "$_u_text"; else _u_digest "$3" <"$2"; fi
  fi
  printf '\000'
}
_u_digest() {
  if command -v "$1sum" >/dev/null; then "$1sum"; elif [ "$1" = md5 ]; then md5; else shasum -a "@{1#sha}"; fi
}
_u_describe() { if [ -n "$1" ]; then shift; $_u_stat_following "$_u_format" "$@"; else shift; $_u_stat "$_u_format" "$@"; fi; }
_u_inspect() {
  [ -e "$2" ] || [ -L "$2" ] || { _u_absent "$2"; return; }
  _u_tool=$_u_stat
  [ -z "$1" ] || _u_tool=$_u_stat_following
  _u_line=$(exec $_u_tool "$_u_format" "$2") || return
  printf '%s\000' "$_u_line"
  _u_size=@{_u_line%% *}
  if [ "$_u_size" -gt 0 ] && [ "$_u_size" -le 2048 ] && [ -f "$2" ]; then _u_small_file=$2; fi
  _u_details "$@"
}
_u_inspect_all() {
  _u_follow=$1 _u_algorithm=$2
  shift 2
  _u_describe "$_u_follow" "$@" || return
  printf '\000'
  for _u_path do _u_details "$_u_follow" "$_u_path" "$_u_algorithm"; done
}
_u_read() {
  [ -e "$1" ] || [ -L "$1" ] || { _u_absent "$1" && _u_fail 'No such file or directory'; return; }
  if [ "$_u_last_file" = "$1" ] && _u_load "$1"; then printf %s "$_u_text"; else cat "$1"; fi
}
_u_list() {
  [ -d "$2" ] && [ -r "$2" ] || { _u_folder_fault "$2"; return; }
  find $1 "@{2%/}/" -mindepth 1 -maxdepth "$3" -print0
  return 0
}
_u_glob() {
  _u_separators=$IFS IFS=
  for _u_path in $1; do [ ! -e "$_u_path" ] && [ ! -L "$_u_path" ] || printf '%s\000' "$_u_path"; done
  IFS=$_u_separators
}
_u_real_path() {
  _u_path= _u_rest=$1/ _u_hops=0
  case $1 in /*) ;; *) _u_rest=$PWD/$_u_rest ;; esac
  while [ -n "$_u_rest" ]; do
    _u_part=@{_u_rest%%/*} _u_rest=@{_u_rest#*/}
    case $_u_part in '' | .) continue ;; ..) _u_path=@{_u_path%/*}; continue ;; esac
    if [ -L "$_u_path/$_u_part" ] && [ $((_u_hops += 1)) -le 40 ]; then
      _u_part=$(readlink "$_u_path/$_u_part" && echo .) || return
      _u_rest=@{_u_part%??}/$_u_rest
      case $_u_part in /*) _u_path= ;; esac
    else _u_path=$_u_path/$_u_part; fi
  done
  printf %s "@{_u_path:-/}"
}
`;

/**
 * New content goes to a partial file, which is removed if a request fails or the shell ends. Raw bytes
 * are sent only after the note "ready", since a shell reads ahead; and if they cannot all be stored the
 * shell ends, or it would read the rest as commands. dash does not say why its printf failed, so cat does.
 * BusyBox's mv will not replace a link to a folder, so there the link is removed first.
 */
const WRITING = sh`
_u_create() {
  umask "@{2:-$_u_umask}"
  set -C
  true >"$1"
  _u_status=$?
  set +C
  umask "$_u_umask"
  return $_u_status
}
_u_begin() { _u_create "$@" && _u_partial=$1; }
_u_store() { _u_content >"$1" 2>/dev/null || { _u_content | cat >"$1" && _u_content >"$1"; }; }
_u_receive() { _u_note ready; head -c "$2" >>"$1" || { _u_note last; _u_end 1; exit; }; }
_u_move() {
  if [ ! -d "$2" ]; then mv -f "$1" "$2"
  elif [ -L "$2" ] && { [ -e "$1" ] || [ -L "$1" ]; }; then mv -fT "$1" "$2" 2>/dev/null || { rm -f "$2" && mv -f "$1" "$2"; }
  elif [ -L "$2" ] || [ -d "$1" ]; then mv -fT "$1" "$2"
  else _u_fail 'Is a directory'; fi
}
_u_commit() { _u_move "$_u_partial" "$1" && _u_partial=; }
_u_remove() {
  [ -e "$2" ] || [ -L "$2" ] || { _u_absent "$2"; return; }
  if [ -z "$1" ] && [ -d "$2" ] && [ ! -L "$2" ]; then rmdir "$2"; else rm -f $1 "$2"; fi
}
_u_vacant() { [ ! -e "$1" ] && [ ! -L "$1" ] || _u_fail 'File exists'; }
_u_copy() { if [ -d "$1" ] || [ -d "$2" ]; then _u_fail 'Is a directory'; else cp -p "$1" "$2"; fi; }
_u_temporary() {
  _u_path=@{2:-@{TMPDIR:-/tmp}}
  _u_path=@{_u_path%/}/$3
  case $_u_path in /*) ;; *) _u_path=$PWD/@{_u_path#./} ;; esac
  if [ "$1" = file ]; then _u_create "$_u_path" 077; else mkdir -m 700 "$_u_path"; fi && printf %s "$_u_path"
}
_u_make_scratch() {
  umask 077
  [ -d "$1" ] || mkdir -p "$1" 2>/dev/null
  umask "$_u_umask"
  _u_temporary directory "$1" "$2" 2>/dev/null || _u_temporary directory '' "$2" || return
  _u_scratch=$_u_path
}
`;

const FUNCTIONS = [FRAMING, SETTING, LOGIN, COMMANDS, ISOLATED, SIGNAL_TREE, READING, WRITING].join('');

/** All that a new shell must be told. The marker lives only in its memory, where no command finds it. */
export function prelude(marker: string): string {
  return `_u_marker=${marker}\n${FUNCTIONS}`;
}
