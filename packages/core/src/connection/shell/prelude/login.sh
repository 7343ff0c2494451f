# shellcheck shell=sh
# Who the shell is, and whether a new login would still be the same.

# The locale and umask that the login had. Tools must complain in English, while commands get these back.
_u_locale=${LC_ALL-} _u_had_locale=${LC_ALL+yes} _u_umask=$(umask)

# A login's PATH may lack the system's own tools.
_u_path_given=${PATH-}
command -v cat >/dev/null || PATH=$_u_path_given:/usr/bin:/bin

# Gives a command the login's PATH and locale.
_u_restore() { PATH=$_u_path_given; if [ "$_u_had_locale" ]; then LC_ALL=$_u_locale; else unset LC_ALL; fi; }

# The first request. Prints the umask, the folder, the output of `id` and the environment, with a NUL between each and
# the next. BusyBox's env may lack -0.
_u_identify() {
  _u_tell pid $$
  printf '%s\000%s\000' "$_u_umask" "$PWD"
  LC_ALL=C id
  printf '\000'
  (_u_env=$(command -v env); _u_restore; exec "$_u_env" -0) 2>/dev/null || cat /proc/self/environ
  export LC_ALL=C
}

# How to call stat: BSD's, or else GNU's and BusyBox's. `_u_stamp` changes whenever a file does. `_u_format` is what
# parse.ts reads: size, mode in hexadecimal, uid, gid, inode, device, links, blocks, block size, major and minor
# number, the three times, then /owner/group.
if [ -d /System/Library/CoreServices ] || [ -x /bin/freebsd-version ]; then
  _u_stat='/usr/bin/stat -f' _u_stat_following='/usr/bin/stat -L -f' _u_stamp='%N %i %z %Fm %Fc'
  _u_format='%z %Xp %u %g %i %d %l %b %k %XHr %XLr %Fa %Fm %Fc/%Su/%Sg'
else
  _u_stat='stat -c' _u_stat_following='stat -L -c' _u_stamp='%n %i %s %y %z'
  _u_format='%s %f %u %g %i %d %h %b %o %t %T %.9X %.9Y %.9Z/%U/%G'
fi

# Prints a stamp of all that decides what a new login gets: whether its folders are still the same, the files that a
# shell reads as it starts, and under become (with `_u_become` set) the files that sudo goes by. It replaces the
# subshell that calls it, to save a process.
_u_login_state() {
  # shellcheck disable=SC3013 # POSIX has it since 2024, and every shell has long had it
  [ . -ef "$PWD" ] || echo moved
  [ -d "${HOME-}" ] || echo homeless
  set -- /etc/bash.bashrc /etc/bashrc /etc/profile /etc/profile.d/* /etc/zshenv /etc/zsh/zshenv /etc/ssh/sshrc
  for _u_home in "$PWD" "${HOME-}"; do
    set -- "$@" "$_u_home"/.*shrc "$_u_home"/.*shrc.d/* "$_u_home"/.*env "$_u_home"/.*profile "$_u_home"/.*_aliases \
      "$_u_home/.ssh/rc" "$_u_home/.ssh/environment"
  done
  [ -z "$_u_become" ] || set -- "$@" /etc/passwd /etc/group /etc/shadow /etc/nsswitch.conf /etc/login.defs \
    /etc/sudoers /etc/sudo.conf /etc/sudoers.d/* /etc/doas.conf /etc/doas.d/* /etc/pam.d/* /etc/security/*.conf \
    /etc/security/limits.d/* /etc/environment /etc/default/locale /etc/locale.conf
  # Without a zone, stat looks at /etc/localtime for each time that it prints.
  export TZ=UTC0
  exec $_u_stat_following "$_u_stamp" "$@" 2>/dev/null
}

# _u_remember_login BECOME
# Called once, when a shell starts. BECOME is empty for the login's own shell. Files that are missing are no error.
_u_remember_login() { _u_become=$1; _u_login=$(_u_login_state); return 0; }

_u_login_is_same() { [ "$(_u_login_state)" = "$_u_login" ]; }

# Sent ahead of a task. A shell that would no longer start in the same way ends, before it serves anything more.
_u_check_login() { _u_login_is_same || { _u_tell stale; exit; }; }
