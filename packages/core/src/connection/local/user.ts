import { homedir, userInfo } from 'node:os';

/** Who runs Understudy. Like ssh, this goes by the user database, not by `$HOME`. */
export interface LocalUser {
  readonly name: string;
  readonly uid: number;
  readonly home: string;
}

export function localUser(): LocalUser {
  try {
    const { username, uid, homedir: home } = userInfo();
    return { name: username, uid, home };
  } catch {
    // A container may run us under an id that has no name.
    return { name: '', uid: process.getuid?.() ?? -1, home: homedir() };
  }
}
