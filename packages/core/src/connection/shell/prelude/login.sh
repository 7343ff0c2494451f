# shellcheck shell=sh
# Who the shell is, and whether a new login would still be the same.

# The locale and umask that the login had. Tools must complain in English, while commands get these back.
_u_locale=${LC_ALL-} _u_had_locale=${LC_ALL+yes} _u_umask=$(umask)

# Gives a command the login's locale.
_u_restore() { if [ "$_u_had_locale" ]; then LC_ALL=$_u_locale; else unset LC_ALL; fi; }

# The first request. Prints the umask, the folder, the output of `id` and the environment, with a NUL between each and
# the next. BusyBox's env may lack -0.
_u_identify() {
  _u_tell pid $$
  printf '%s\000%s\000' "$_u_umask" "$PWD"
  LC_ALL=C id
  printf '\000'
  env -0 2>/dev/null || cat /proc/self/environ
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

# Prints a stamp of each file that decides what sudo gives. It replaces the subshell that calls it, to save a process.
_u_login_state() {
  exec $_u_stat_following "$_u_stamp" /etc/passwd /etc/group /etc/shadow /etc/nsswitch.conf /etc/login.defs \
    /etc/sudoers /etc/sudo.conf /etc/sudoers.d/* /etc/pam.d/* /etc/security/*.conf /etc/security/limits.d/* \
    /etc/environment /etc/default/locale /etc/locale.conf 2>/dev/null
}

# Called once, when a shell starts under become. Files that are missing are no error.
_u_remember_login() { _u_login=$(_u_login_state); return 0; }

# Sent ahead of a task. A shell that sudo would no longer start in the same way ends, before it serves anything more.
_u_check_login() { [ "$(_u_login_state)" = "$_u_login" ] || { _u_tell stale; exit; }; }
