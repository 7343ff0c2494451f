# shellcheck shell=sh
# Running a user's command, which may do anything. It writes to pipes of its own, each relayed by a `cat`, so a child
# that it leaves behind never holds the shell's outputs: the controller ends the relays, and the shell goes on.
#
# While one runs, the descriptors are:
#
#     3    control messages
#     4    the pipe for its stdout
#     5    the pipe for its stderr
#     6    its stdin, which a background job would otherwise lose

# Sets `_u_signals`, once: to GNU env's path if commands can run as background jobs, or else to `none`. Only `jobs`
# tells death by any signal from an exit code, and it knows only of background jobs. Those start with SIGINT ignored,
# which only GNU env can undo. bash forgets a job once it has waited for it, so there it is of no use.
_u_find_env() {
  [ -n "$_u_signals" ] || {
    [ -z "${BASH_VERSION-}" ] && _u_signals=$(command -v env) &&
      "$_u_signals" --default-signal true </dev/null 2>/dev/null || _u_signals=none
  }
}

# _u_relayed PROGRAM [ARGUMENT...]
# Makes the two pipes. It returns when both relays have ended.
_u_relayed() { { _u_watch "$@" 5>&1 | _u_relay >&2; } 4>&1 | _u_relay; }

# Once the connection has gone, it throws the rest away, so that the command does not die of SIGPIPE halfway.
_u_relay() { cat || exec cat >/dev/null; }

# _u_watch PROGRAM [ARGUMENT...]
# Runs the command and sends `exit` with what the shell says of its end. That text is left unquoted, to make it one
# line. In the foreground the shell names every signal but SIGINT and SIGPIPE. A program whose name env would take for
# a variable or an option runs there too.
# shellcheck disable=SC2046 # splitting is what makes it one line
_u_watch() {
  set -f
  exec 6<&0
  case $_u_signals:$1 in
    none:* | *:*=* | *:-*) { (_u_start '' "$@"); echo " $?"; } 2>&1 | _u_gather ;;
    *) _u_tell exit $(exec 2>&1; _u_start "$_u_signals" "$@" & wait $!; _u_status=$?; jobs; echo " $_u_status") ;;
  esac
}

# Sends its input as the one line of an `exit` message. bash's `read` gives up, with a status above 128, each time that
# the login's TMOUT has passed.
# shellcheck disable=SC2086 # splitting is what makes it one line
_u_gather() {
  _u_text=
  while read -r _u_line || [ $? -gt 128 ]; do _u_text="$_u_text $_u_line"; done
  _u_tell exit $_u_text
}

# _u_start ENV PROGRAM [ARGUMENT...]
# Becomes the command, through ENV unless that is empty, with no descriptor open but its own three.
_u_start() {
  exec <&6 >&4 2>&5 4>&- 5>&- 6<&-
  _u_through=$1
  shift
  _u_prepare "$1"
  [ -z "$_u_through" ] || set -- "$_u_through" --default-signal=INT,QUIT "$@"
  exec "$@" 3>&-
}
