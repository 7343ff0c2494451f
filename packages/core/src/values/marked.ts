import type { Origin } from '../errors/origin.ts';
import { repr } from './repr.ts';
import { type Dict, MarkedText, PyObject, unmarked, type Value } from './value.ts';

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

// These exist only inside a render, and in `Rendered.marked`.

/** Up to 2.18, what `to_json`, `string` and their kin give: it is not read back as data, whatever it looks like. */
export class KeptText extends MarkedText {
  readonly typeName = 'NativeJinjaText';

  constructor(readonly text: string) {
    super();
  }

  repr(): string {
    return repr(this.text);
  }
}

/** A vaulted value. It is decrypted only when its text is needed, and is dumped as YAML in its encrypted form. */
export class Secret extends MarkedText {
  constructor(
    readonly ciphertext: string,
    private readonly decrypt: () => string,
    /** From 2.19 it counts as `str`. */
    readonly typeName: 'AnsibleVaultEncryptedUnicode' | 'str',
  ) {
    super();
  }

  get text(): string {
    return this.decrypt();
  }

  repr(): string {
    return repr(this.text);
  }
}

/** Up to 2.18, a vaulted value acts as text but is none. */
export function isString(value: Value): boolean {
  return value instanceof Secret ? value.typeName === 'str' : typeof unmarked(value) === 'string';
}
