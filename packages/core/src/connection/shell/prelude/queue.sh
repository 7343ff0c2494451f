# shellcheck shell=sh
# shellcheck disable=SC2154 # login.sh sets the variables for stat, and protocol.sh sets _u_last_file
# Items of a loop that are queued behind a change which has not answered yet. Each has a ticket, and later tickets are
# higher. The controller writes for each:
#
#     _u_follows TICKET_BEFORE && GUARDS && _u_admit TICKET     its admission
#     if _u_admitted TICKET; then REQUEST; fi                   each of its requests
#
# So an item that is refused starts nothing, and neither does any that is queued behind it.

# The last ticket that was admitted, and the one whose item has done all that it will do.
_u_ticket=0 _u_cleared=

# Sets `_u_now` to a time in hundredths of a second, without a process. It fails where there is no /proc. The 1 keeps
# hundredths such as 08 from being read as octal.
_u_clock() { read -r _u_now _u_rest 2>/dev/null </proc/uptime && _u_now=$((${_u_now%.*} * 100 + 1${_u_now#*.})); }

# Starts a queue: what follows was sent together with this request.
_u_open_queue() { _u_clock && _u_opened=$_u_now || _u_opened=0; }

# _u_follows TICKET
# Whether that item has succeeded, and the queue is at most a quarter of a second old. The limit bounds what can start
# behind a link that has gone silent, and leaves the item after a slow one to be sent in its turn.
_u_follows() { [ "$_u_cleared" = "$1" ] && _u_clock && [ $((_u_now - _u_opened)) -le 25 ]; }

# _u_admit TICKET
_u_admit() { _u_ticket=$1 _u_cleared=$1; }

# _u_admitted TICKET
_u_admitted() { [ "$_u_ticket" -ge "$1" ]; }

# _u_still_missing PATH
_u_still_missing() { [ ! -e "$1" ] && [ ! -L "$1" ] && _u_absent "$1"; }

# _u_still FOLLOW PATH BEFORE AFTER
# Whether a path's line of `_u_format` is as it was. BEFORE and AFTER are the parts around its time of access.
_u_still() {
  _u_choose_stat "$1"
  case $(exec $_u_tool "$_u_format" "$2") in "$3 "*" $4") true ;; *) false ;; esac
}

# _u_still_starts PATH START
# Whether a path's line of `_u_format` starts as was foreseen. A write is usually followed by a description of its file,
# and if that was the last request, its line will do.
_u_still_starts() {
  [ "$_u_last_file" = "$1" ] || _u_described=$(exec $_u_stat "$_u_format" "$1")
  case $_u_described in "$2 "*) true ;; *) false ;; esac
}
