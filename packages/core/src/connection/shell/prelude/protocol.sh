# shellcheck shell=sh
# How a request ends, and how the shell speaks to the controller. docs/connections.md has the whole protocol.
#
# The files of this folder are the first thing that a new shell reads. They are POSIX sh, for dash, bash and BusyBox.
# On a near host the cost of a step is the processes that it starts, so they use builtins wherever one will do. sh has
# no local variables, so every name starts with `_u`, to stay clear of the environment.
#
# Indentation, blank lines and comments are dropped before they are sent. So a comment has a line to itself, and a
# quoted string has no line that is indented, empty or starts with `#`.
#
# The controller writes each request as
#
#     { REQUEST
#     _u_end $? [quiet [more]]; }
#
# and takes all that the shell prints, up to a message on each output, as the reply. A reply with a status
# other than 0 has the reason on stderr, in the words of strerror(3), from which the controller tells the errno.

# Descriptor 3 stays the shell's own stdout, however a request redirects 1.
exec 3>&1

# _u_tell KIND [DETAIL...]
# Sends a control message: the marker, the words and a line end. It may stand anywhere among a reply's data.
# `_u_marker` is random, is set just before these files, and is never exported, so no command can print it.
#
#     pid N        The shell has started, and is process N. What came before is the login's chatter.
#     end N        The request has ended with status N.
#     exit TEXT    An isolated command has ended: what the shell said of it, then its status.
#     no-folder    The command did not start, since its folder could not be entered.
#     no-program   The command did not start, since its program could not be run.
#     ready        The raw bytes of an upload may be sent now.
#     declined     An early read was not made, and must be asked for in its turn.
#     last         The shell will end after this reply.
#     stale        The shell ends now, and has started none of the requests that follow.
# shellcheck disable=SC2154 # prelude.ts sets the marker
_u_tell() { printf '%s%s\n' "$_u_marker" "$*" >&3; }

# _u_fields TEXT...
# Adds to the reply, with a NUL after each text. Every write is a packet to encrypt, so they wait in `_u_unsent`. A variable
# holds no NUL, so that is a format for printf, and text which would not stand for itself there is printed at once.
_u_fields() {
  case $* in -* | *[%\\]*) _u_send; printf '%s\000' "$@"; return ;; esac
  _u_added=
  for _u_field do _u_added=$_u_added$_u_field'\000'; done
  _u_unsent=$_u_unsent$_u_added
  # A shell copies the whole variable to add to it.
  [ "${#_u_unsent}" -lt 2048 ] || _u_send
}

# Prints what waits. A request that has used `_u_fields` calls it before it prints in any other way.
# shellcheck disable=SC2059 # it is a format
_u_send() { [ -z "$_u_unsent" ] || printf "$_u_unsent"; _u_unsent=; }

# _u_end STATUS [QUIET [MORE]]
# Closes the reply on both outputs, which reach the controller in no fixed order. A quiet request that has succeeded
# needs only stdout. With MORE, the reply waits to leave with the next one. A failed request leaves no partial file. If the
# request found a small file, the next request alone may read that by the short way: see `_u_load`.
_u_end() {
  [ "$1" = 0 ] || _u_discard
  _u_last_file=$_u_small_file _u_small_file= _u_known= _u_known_sum=
  _u_served=$((_u_served + 1))
  [ "$1 ${2-}" = '0 quiet' ] || _u_end_errors
  _u_unsent="$_u_unsent${_u_marker}end $1\\n"
  [ $# = 3 ] || _u_send
}

# The only message on stderr: how many requests have been served.
_u_end_errors() { printf '%s%s\n' "$_u_marker" "$_u_served" >&2; }

# _u_fail REASON
# Fails as a tool would have.
_u_fail() { printf '%s\n' "$1" >&2; return 1; }

# Removes the partial file of a write that will not be committed.
_u_discard() { [ -z "$_u_partial" ] || rm -rf "$_u_partial" 2>/dev/null; _u_partial=; }

# Removes all that a task left: at its end, and when the shell ends.
_u_tidy() { _u_discard; [ -z "$_u_scratch" ] || rm -rf "$_u_scratch"; _u_scratch=; }

# The login's environment must not supply these.
_u_served=0 _u_unsent= _u_partial= _u_scratch= _u_small_file= _u_known= _u_known_sum= _u_signals=

# dash runs no EXIT trap when a signal kills it, so a lost connection is made an ordinary exit.
trap _u_tidy EXIT
trap 'exit 1' HUP INT PIPE TERM
