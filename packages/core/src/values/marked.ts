import type { Origin } from '../errors/origin.ts';
import { repr } from './repr.ts';
import { type Dict, PyObject, type Value } from './value.ts';

// These two exist only in data that has not been rendered: rendering unwraps them.

/** Text tagged `!unsafe`: it is never rendered, and neither is what is built from it. */
export class UnsafeText extends PyObject {
  readonly typeName = 'AnsibleUnsafeText';

  constructor(readonly text: string) {
    super();
  }

  repr(): string {
    return repr(this.text);
  }

  override str(): string {
    return this.text;
  }

  override truthy(): boolean {
    return this.text !== '';
  }

  override equals(other: Value): boolean {
    return this.text === (other instanceof UnsafeText ? other.text : other);
  }

  override toData(): string {
    return this.text;
  }
}

/** Text tagged `!vault`, decrypted when it is used. */
export class VaultedText extends PyObject {
  readonly typeName = 'AnsibleVaultEncryptedUnicode';

  constructor(
    readonly ciphertext: string,
    readonly origin?: Origin,
  ) {
    super();
  }

  repr(): string {
    return repr(this.ciphertext);
  }

  override toData(): Dict {
    return new Map([['__ansible_vault', this.ciphertext]]);
  }
}
