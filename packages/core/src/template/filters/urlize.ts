import { escapeHtml, Markup } from '../../values/markup.ts';
import { toStr } from '../../values/repr.ts';
import { expectInt, optional } from '../../values/signature.ts';
import { split } from '../../values/strings.ts';
import { truthy } from '../../values/truth.ts';
import { pure } from '../context.ts';

/** A word, with the brackets before it and the punctuation after it. */
const WORD = /(?<=^|\s)((?:\(|&lt;)*)(\S+?)((?:[).,]|&gt;)*)(?=\s|$)/g;
const NAMED_HOST = String.raw`(?:https?://|www\.)(?:[\w%-]+\.)*(?:[a-z]{2,63}|xn--[\w%]+)`;
const BARE_HOST = String.raw`(?:[\w%-]{2,63}\.)+(?:com|net|org|edu|gov|mil|int|info)`;
const NUMBERED_HOST = String.raw`https?://(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\])`;
const WEB_ADDRESS = new RegExp(
  String.raw`^(?:${NAMED_HOST}|${BARE_HOST}|${NUMBERED_HOST})(?::\d{1,5})?(?:[/?#].*)?$`,
  'i',
);
const MAIL_ADDRESS = /^(?:mailto:|(?!www\.))([^\s:@][^\s:]*@\w[\w.-]*\.\w+)$/;

/** Escapes text for HTML, and makes links of the addresses in it. */
export const urlize = pure('value trim_url_limit? nofollow? target? rel?', (value, limit, noFollow, target, rel) => {
  const relations = new Set([...(truthy(rel) ? split(toStr(rel)) : []), ...(truthy(noFollow) ? ['nofollow'] : [])]);
  const attributes =
    ` rel="${escapeHtml([...relations.add('noopener')].sort().join(' '))}"` +
    (truthy(target) ? ` target="${escapeHtml(toStr(target))}"` : '');
  const link = (word: string): string => {
    const mailbox = MAIL_ADDRESS.exec(word)?.[1];
    if (!WEB_ADDRESS.test(word)) return mailbox ? `<a href="mailto:${mailbox}">${mailbox}</a>` : word;
    const longest = optional(limit, expectInt) ?? Infinity;
    const label = word.length > longest ? `${word.slice(0, longest)}...` : word;
    return `<a href="${/^https?:\/\//.test(word) ? '' : 'https://'}${word}"${attributes}>${label}</a>`;
  };
  return (value instanceof Markup ? value.text : escapeHtml(toStr(value))).replace(
    WORD,
    (_, before, word, after) => before + link(word) + after,
  );
});
