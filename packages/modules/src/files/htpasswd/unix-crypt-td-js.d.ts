declare module 'unix-crypt-td-js' {
  /** The traditional crypt(3), with DES. */
  export default function crypt(password: readonly number[], salt: string): string;
}
