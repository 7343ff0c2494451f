export const MASK = '********';

/** Shorter text is in too much that is no secret. */
const SHORTEST = 4;
/** A setting whose name says that it is a secret, up to where its value starts. A path or a boolean is none. */
const NAMED_SECRET =
  /((?:pass(?:word|wd|phrase)?|secret|token|(?:api|private|access|secret)[_-]?key|key-data)["']?[ \t]*[:=][ \t]*)(?!["']?(?:\/|(?:true|false|yes|no|null)\b|["']?$))\S.*/gim;
const PASSWORD_IN_URL = /(:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY-----\r?\n)([\s\S]*?)(?=-----END|$)/g;

/** Hides what is known to be secret, and what looks it. Masked text has as many lines as it had. */
export class Mask {
  private readonly secrets: readonly string[];

  constructor(known: Iterable<string>) {
    const lines = [...known].flatMap((secret) => secret.split('\n')).map((line) => line.trim());
    const plain = lines.filter((line) => line.length >= SHORTEST);
    const encoded = plain.map((line) => Buffer.from(line).toString('base64'));
    this.secrets = [...new Set([...plain, ...encoded])].sort((a, b) => b.length - a.length);
  }

  hide(text: string): string {
    return this.secrets
      .reduce((rest, secret) => rest.replaceAll(secret, MASK), text)
      .replace(PRIVATE_KEY, (_, head: string, body: string) => head + body.replace(/.+/g, MASK))
      .replace(PASSWORD_IN_URL, `$1${MASK}`)
      .replace(NAMED_SECRET, `$1${MASK}`);
  }
}
